import { read } from '@pxchat/client';
import type { CriteriaChanges, CriteriaSet, JudgeCheck, JudgeCheckRequest } from '@pxchat/contracts';
import { Option } from 'commander';
import { EXIT } from '../errors';
import { readDocument } from '../files';
import { agreementLines } from '../runs/agreement';
import { jsonText, table } from '../text';
import type { Register } from '.';

const FILE = ['--file <file>', 'the parts to change, in JSON or YAML, as "criteria get" prints them'] as const;

function criteriaTable(sets: CriteriaSet[]): string {
  return table(sets, {
    NAME: ({ name, isDefault }) => (isDefault ? `${name} (default)` : name),
    'MIN TOTAL': ({ criteria }) => criteria.minTotal,
    'LANGUAGE GATE': ({ criteria }) => criteria.languageGate,
    'FORMAT GATE': ({ criteria }) => criteria.formatGate.enabled,
    'MIN SCORES': ({ criteria }) => Object.entries(criteria.minScores).map((entry) => entry.join(' ')),
  });
}

function judgeCheckLines({ judge, ok, agreement, items }: JudgeCheck): string[] {
  const misses = items.filter(({ expected, outcome }) => expected !== outcome);
  return [
    ...agreementLines(agreement, 'the check set'),
    ...misses.map(({ key, expected, outcome }) => `  ✗ ${key}: ${outcome}, and should be ${expected}`),
    `The judge ${judge} ${ok ? 'passes' : 'fails'} the check.`,
  ];
}

async function changesIn(file: string | undefined): Promise<CriteriaChanges | undefined> {
  return file === undefined ? undefined : readDocument<CriteriaChanges>(file);
}

export const register: Register = (program, cli) => {
  const criteria = program.command('criteria').description('criteria sets: axes, thresholds and gates');
  const of = (name: string): { params: { path: { name: string } } } => ({ params: { path: { name } } });

  criteria
    .command('list')
    .description('list the sets')
    .action(async () => cli.print(await read((await cli.api()).GET('/api/criteria')), criteriaTable));

  criteria
    .command('get <name>')
    .description('print a set')
    .action(async (name: string) =>
      cli.print(await read((await cli.api()).GET('/api/criteria/{name}', of(name))), (set) => jsonText(set.criteria)),
    );

  criteria
    .command('add <name>')
    .description('duplicate a set, with changes')
    .option('--from <name>', 'in place of the default set')
    .option(...FILE)
    .action(async (name: string, { from, file }: { from?: string; file?: string }) => {
      const body = { name, from, criteria: await changesIn(file) };
      cli.print(await read((await cli.api()).POST('/api/criteria', { body })), () => `Added the criteria set ${name}.`);
    });

  criteria
    .command('edit <name>')
    .description('change a set; past runs keep their copy')
    .option('--rename <name>', 'its new name')
    .option(...FILE)
    .action(async (name: string, { rename, file }: { rename?: string; file?: string }) => {
      const body = { name: rename, criteria: await changesIn(file) };
      const set = await read((await cli.api()).PATCH('/api/criteria/{name}', { ...of(name), body }));
      cli.print(set, () => criteriaTable([set]));
    });

  criteria
    .command('default <name>')
    .description('make a set the default')
    .action(async (name: string) => {
      const set = await read(
        (await cli.api()).PATCH('/api/criteria/{name}', { ...of(name), body: { isDefault: true } }),
      );
      cli.print(set, () => `${name} is the default criteria set.`);
    });

  criteria
    .command('delete <name>')
    .description('delete a set')
    .action(async (name: string) => {
      const done = await read((await cli.api()).DELETE('/api/criteria/{name}', of(name)));
      cli.print(done, () => `Deleted the criteria set ${name}.`);
    });

  program
    .command('judge-check')
    .description('try a judge on built-in answers with known verdicts, in both languages')
    .option('--judge <model>', 'in place of the default judge')
    .option('--criteria <name>', 'in place of the default criteria set')
    .addOption(new Option('--grading <grading>', 'which judge’s task').choices(['rubric', 'accuracy']))
    .action(async ({ judge, criteria, grading }: Partial<JudgeCheckRequest>) => {
      const check = await read((await cli.api()).POST('/api/judge-checks', { body: { judge, criteria, grading } }));
      cli.print(check, judgeCheckLines);
      if (!check.ok) process.exitCode = EXIT.gateFailed;
    });
};
