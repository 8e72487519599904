import { isPiSetup, type PiSetup, type Problem, say, type Setup, type Validation } from '@pxchat/contracts';
import type { Workspace } from '@pxchat/runs';
import { validateRateTables, validateTables, validateTopics } from '@pxchat/tools';
import { doubtfulRequest, unsafeRequest, variablesOf } from './external';
import { isStoredVariable, strayedSecrets } from './header-secrets';

/** What cannot be saved anywhere. */
export async function unsafeParts(workspace: Workspace, agentId: string, setup: Setup): Promise<Problem[]> {
  return [...unsafeRequest(setup), ...(await strayedSecrets(workspace, agentId, setup))];
}

/** What a branch may hold while it is worked on, and a main line may not. */
export async function definitionErrors({ store }: Workspace, setup: Setup): Promise<Problem[]> {
  if (!isPiSetup(setup)) return [];
  const problems = await validateTopics(setup.topics);
  if (setup.model !== null && !(await store.models.find(setup.model))) {
    const message = say(
      `There is no model profile "${setup.model}". Add it first, or leave the model out.`,
      `モデル「${setup.model}」がありません。先に追加するか、モデルの指定を外してください。`,
    );
    problems.push({ path: 'model', message });
  }
  const registered = new Set((await store.signals.list()).map(({ name }) => name));
  for (const name of setup.signals.filter((signal) => !registered.has(signal))) {
    const message = say(
      `There is no signal "${name}". Add it to the signal registry first.`,
      `シグナル「${name}」がありません。先に「シグナル」で登録してください。`,
    );
    problems.push({ path: 'signals', message });
  }
  return problems;
}

/** What the tools would not find in today's `/sources`. It blocks no save, since the data may come later. */
export async function dataErrors({ data }: Workspace, setup: Setup): Promise<Problem[]> {
  if (!isPiSetup(setup)) return [];
  const needsRates = setup.tools.includes('pricingTable2024');
  if (!needsRates && setup.topics.length === 0) return [];
  return data.sources.withActiveRevision(async (revision) => {
    const sourcesDir = revision && data.sources.pathOf(revision);
    return [
      ...(await validateTables(setup.topics, sourcesDir)),
      ...(needsRates ? await validateRateTables(sourcesDir) : []),
    ];
  });
}

/** A tool and what it works on are of use only together. */
function unpaired({ tools, signals, topics }: PiSetup): Problem[] {
  const pairs = [
    { tool: 'signal', path: 'signals', ja: 'シグナル', count: signals.length },
    { tool: 'query', path: 'topics', ja: 'トピック', count: topics.length },
  ] as const;
  return pairs
    .filter(({ tool, count }) => tools.includes(tool) !== count > 0)
    .map(({ tool, path, ja, count }) => ({
      path,
      message:
        count > 0
          ? say(
              `The ${path} go unused until the ${tool} tool is on.`,
              `${tool} ツールが無効のため、${ja}は使われません。`,
            )
          : say(
              `The ${tool} tool is left out while there are no ${path}.`,
              `${ja}がないため、${tool} ツールは使われません。`,
            ),
    }));
}

export async function warnings({ store }: Workspace, setup: Setup): Promise<Problem[]> {
  if (isPiSetup(setup)) {
    const disabled = (await store.signals.list()).filter(
      ({ name, isActive }) => !isActive && setup.signals.includes(name),
    );
    return [
      ...unpaired(setup),
      ...disabled.map(({ name }) => ({
        path: 'signals',
        message: say(
          `The signal "${name}" is disabled, so it is never sent.`,
          `シグナル「${name}」は無効のため送信されません。`,
        ),
      })),
    ];
  }
  const unset = variablesOf(setup).filter(
    (name) => name.endsWith('_API_KEY') && !isStoredVariable(name) && !process.env[name],
  );
  return [
    ...('http' in setup ? doubtfulRequest(setup) : []),
    ...unset.map((name) => ({
      message: say(
        `The server has no ${name}. Set it in the environment or in .env, and start the server again.`,
        `サーバーに ${name} がありません。環境変数か .env に設定し、サーバーを再起動してください。`,
      ),
    })),
  ];
}

export function asValidation(errors: Problem[], doubts: Problem[] = []): Validation {
  return {
    valid: errors.length === 0,
    issues: [
      ...errors.map((problem) => ({ severity: 'error' as const, ...problem })),
      ...doubts.map((problem) => ({ severity: 'warning' as const, ...problem })),
    ],
  };
}
