import { type Config, isDiskFull } from '@pxchat/config';
import { type Manifest, type Message, type ModelRole, type ReadinessCheck, Refusal, say } from '@pxchat/contracts';
import { Halt } from '@pxchat/models';
import { agentFor, graderFor } from './participants';
import type { Workspace } from './workspace';

const PROBE_DEADLINE_MS = 120_000;

/** Sends each agent and the judge a request of the real shape, and checks the data that the tools need. */
export async function checkParticipants(
  workspace: Workspace,
  manifest: Manifest,
  strictCoverage: boolean,
): Promise<ReadinessCheck[]> {
  const agents = manifest.variants.map((variant) =>
    probed('agent', say(`The agent "${variant.label}"`, `エージェント「${variant.label}」`), () =>
      agentFor(workspace, variant, manifest),
    ),
  );
  return (
    await Promise.all([...agents, checkJudge(workspace, manifest), workspace.data.checks(manifest, strictCoverage)])
  ).flat();
}

export async function checkJudge(workspace: Workspace, manifest: Manifest): Promise<ReadinessCheck[]> {
  if (!manifest.judge) return [];
  const { name } = manifest.judge;
  return [
    await probed('judge', say(`The judge "${name}"`, `ジャッジ「${name}」`), () => graderFor(workspace, manifest)),
  ];
}

/** Whether a run that names no models would find them, and their keys. It calls none. */
export function checkDefaults({ models }: Workspace): Promise<ReadinessCheck[]> {
  const check = async (name: 'agent' | 'judge', role: ModelRole, kind: Message): Promise<ReadinessCheck> => {
    try {
      const model = await models.choose(role);
      await models.keyFor(model);
      return {
        name,
        status: 'ok',
        message: say(`The ${kind.en} is "${model.name}".`, `${kind.ja}は「${model.name}」です。`),
      };
    } catch (error) {
      return { name, status: 'failed', message: reasonOf(error) };
    }
  };
  return Promise.all([
    check('agent', 'chat', say('default chat model', '既定のチャットモデル')),
    check('judge', 'judge', say('default judge', '既定のジャッジ')),
  ]);
}

export async function checkStore({ store, config }: Workspace): Promise<ReadinessCheck> {
  try {
    await store.maintenance.ping();
    const message = await diskFault(config);
    if (message) return { name: 'store', status: 'failed', message };
    return {
      name: 'store',
      status: 'ok',
      message: say('The eval database answers.', '評価データベースは応答しています。'),
    };
  } catch (error) {
    const message = say(
      `The eval database does not answer: ${String(error)}`,
      `評価データベースが応答しません: ${String(error)}`,
    );
    return { name: 'store', status: 'failed', message };
  }
}

export function refuseUnready(checks: ReadinessCheck[]): void {
  const failed = checks.filter(({ status }) => status === 'failed').map(({ message }) => message);
  if (failed.length === 0) return;
  const all = (language: keyof Message): string => failed.map((message) => message[language]).join('\n');
  throw new Refusal('blocked', say(`The run cannot start. ${all('en')}`, `ランを開始できません。${all('ja')}`));
}

/** Nothing can be written to a full disk, so it is found by looking. */
export async function diskFault({ store }: Config): Promise<Message | null> {
  if (store.postgresUrl || !(await isDiskFull(store.sqlitePath))) return null;
  return say(
    'The disk of the eval database is full. Free some space; no stored result is lost.',
    '評価データベースのディスクに空きがありません。空きを作ってください。保存済みの結果は失われません。',
  );
}

async function probed(
  name: ReadinessCheck['name'],
  who: Message,
  open: () => Promise<{ probe(signal: AbortSignal): Promise<Message | null> }>,
): Promise<ReadinessCheck> {
  const signal = AbortSignal.timeout(PROBE_DEADLINE_MS);
  const fault = await open()
    .then((participant) => participant.probe(signal))
    .catch((error: unknown) =>
      signal.aborted ? say('It did not answer in time.', '時間内に応答がありませんでした。') : reasonOf(error),
    );
  return fault
    ? {
        name,
        status: 'failed',
        message: say(`${who.en} is not ready. ${fault.en}`, `${who.ja}を利用できません。${fault.ja}`),
      }
    : { name, status: 'ok', message: say(`${who.en} answers.`, `${who.ja}は応答しています。`) };
}

/** Throws an error that is not meant for users. */
function reasonOf(error: unknown): Message {
  if (error instanceof Halt) return error.reason.message;
  if (error instanceof Refusal) return error.text;
  throw error;
}
