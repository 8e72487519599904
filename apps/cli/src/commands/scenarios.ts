import { read } from '@pxchat/client';
import type { Scenario } from '@pxchat/contracts';
import { repeated, SUITE } from '../options';
import { readPages } from '../pages';
import { fields, table } from '../text';
import type { Register } from '.';

interface ScenarioFlags {
  suite: string;
  name?: string;
  target?: string;
  tag?: string[];
}

function scenarioTable(scenarios: Scenario[]): string {
  return table(scenarios, {
    KEY: ({ scenarioKey }) => scenarioKey,
    NAME: ({ name }) => name,
    TURNS: ({ turns }) => turns,
    TAGS: ({ tags }) => tags,
    TARGET: ({ target }) => target,
  });
}

export const register: Register = (program, cli) => {
  const scenarios = program.command('scenarios').description('a suite’s conversations; their turns are cases');

  scenarios
    .command('list')
    .description('list scenarios')
    .requiredOption(...SUITE)
    .action(async ({ suite: slug }: ScenarioFlags) => {
      const api = await cli.api();
      const all = await readPages((query) =>
        api.GET('/api/suites/{slug}/scenarios', { params: { path: { slug }, query } }),
      );
      cli.print(all, scenarioTable);
    });

  scenarios
    .command('save <key>')
    .description('create or change a scenario')
    .requiredOption(...SUITE)
    .option('--name <name>', 'its display name')
    .option('--target <text>', 'what the whole conversation should achieve')
    .option('--tag <tag>', 'repeatable; replaces its tags', repeated)
    .action(async (scenarioKey: string, { suite: slug, name, target, tag: tags }: ScenarioFlags) => {
      const request = { params: { path: { slug, scenarioKey } }, body: { name, target, tags } };
      cli.print(await read((await cli.api()).PUT('/api/suites/{slug}/scenarios/{scenarioKey}', request)), fields);
    });

  scenarios
    .command('delete <key>')
    .description('delete a scenario that has no turn')
    .requiredOption(...SUITE)
    .action(async (scenarioKey: string, { suite: slug }: ScenarioFlags) => {
      const request = { params: { path: { slug, scenarioKey } } };
      const done = await read((await cli.api()).DELETE('/api/suites/{slug}/scenarios/{scenarioKey}', request));
      cli.print(done, () => `Deleted the scenario ${scenarioKey}.`);
    });
};
