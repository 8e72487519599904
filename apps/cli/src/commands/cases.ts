import { read } from '@pxchat/client';
import type { BulkEdit, Case, CaseFields, CaseFileFormat, CaseFilter, NewCase } from '@pxchat/contracts';
import { type Command, Option } from 'commander';
import { badInput } from '../errors';
import { exportTo, refuseBinaryOutput } from '../export';
import { readDocument } from '../files';
import { boolean, integer, OUT, repeated, SUITE } from '../options';
import { readPages } from '../pages';
import { explicitly, given } from '../runs/settings';
import { fields, localTime, table } from '../text';
import type { Register } from '.';

type Status = CaseFields['workflowStatus'];

interface InSuite {
  suite: string;
}

interface FilterFlags extends InSuite, Pick<CaseFilter, 'source' | 'sourceStatus'> {
  search?: string;
  tag?: string[];
  status?: Status;
  type?: CaseFilter['caseType'];
  scenario?: string;
  critical?: boolean;
}

interface FieldFlags extends InSuite, Partial<Pick<CaseFields, 'prompt' | 'expected' | 'notes'>> {
  file?: string;
  key?: string;
  tag?: string[];
  status?: Status;
  critical?: boolean;
}

interface BulkFlags extends FilterFlags {
  all?: boolean;
  setStatus?: Status;
  setCritical?: boolean;
  addTag?: string[];
  removeTag?: string[];
}

const FORMATS: CaseFileFormat[] = ['csv', 'tsv', 'xlsx', 'json', 'jsonl', 'yaml'];

function statusOption(flag: string): Option {
  return new Option(`${flag} <status>`, 'only active cases run').choices(['draft', 'active', 'disabled']);
}

function withFilterFlags(command: Command): Command {
  return command
    .option('--search <text>', 'in keys, prompts and expected answers')
    .option('--tag <tag>', 'with any of these tags; repeatable', repeated)
    .addOption(statusOption('--status'))
    .addOption(new Option('--type <type>', 'the case type').choices(['golden', 'scenario_turn', 'exploratory']))
    .option('--scenario <key>', 'the turns of this scenario')
    .option('--source <name>', 'where they came from')
    .option('--source-status <status>', 'their status there')
    .option('--critical <true|false>', 'whether they are release-critical', boolean);
}

function filterOf({ search, tag, status, type, scenario, source, sourceStatus, critical }: FilterFlags): CaseFilter {
  const filter = { q: search, tags: tag, workflowStatus: status, caseType: type, scenarioKey: scenario };
  return given({ ...filter, source, sourceStatus, isReleaseCritical: critical });
}

function withFieldFlags(command: Command): Command {
  return command
    .option('--file <file>', 'any fields of a case, in JSON or YAML; flags win')
    .option('--key <key>', 'the case’s key')
    .option('--prompt <text>', 'the question')
    .option('--expected <text>', 'a reference answer, for graders alone')
    .option('--notes <text>', 'grading guidance, for the judge alone')
    .option('--tag <tag>', 'repeatable; replaces its tags', repeated)
    .addOption(statusOption('--status'))
    .option('--critical <true|false>', 'whether the release gate needs it to pass', boolean);
}

async function fieldsOf({ file, key, prompt, expected, notes, tag, status, critical }: FieldFlags): Promise<NewCase> {
  const flags = {
    caseKey: key,
    prompt,
    expected,
    notes,
    tags: tag,
    workflowStatus: status,
    isReleaseCritical: critical,
  };
  return { ...(file && (await readDocument(file))), ...given(flags) } as NewCase;
}

function caseTable(cases: Case[]): string {
  return table(cases, {
    KEY: ({ caseKey, isReleaseCritical }) => caseKey + (isReleaseCritical ? ' (critical)' : ''),
    STATUS: ({ workflowStatus }) => workflowStatus,
    TAGS: ({ tags }) => tags,
    PROMPT: ({ prompt }) => prompt,
  });
}

function added({ caseKey, workflowStatus }: Case): string {
  return `Added the case ${caseKey}${workflowStatus === 'draft' ? ' as a draft, which runs once it is active' : ''}.`;
}

export const register: Register = (program, cli) => {
  const group = program.command('cases').description('a suite’s cases');
  const command = (usage: string, description: string): Command =>
    group
      .command(usage)
      .description(description)
      .requiredOption(...SUITE);
  const of = (slug: string, caseKey: string): { params: { path: { slug: string; caseKey: string } } } => ({
    params: { path: { slug, caseKey } },
  });

  withFilterFlags(command('list', 'list cases')).action(async (flags: FilterFlags) => {
    const api = await cli.api();
    const { isReleaseCritical: critical, ...filter } = filterOf(flags);
    const query = { ...filter, isReleaseCritical: critical === undefined ? undefined : (`${critical}` as const) };
    const cases = await readPages((page) =>
      api.GET('/api/suites/{slug}/cases', { params: { path: { slug: flags.suite }, query: { ...query, ...page } } }),
    );
    cli.print(cases as Case[], caseTable);
  });

  command('get <key>', 'show a case').action(async (key: string, { suite }: InSuite) =>
    cli.print(await read((await cli.api()).GET('/api/suites/{slug}/cases/{caseKey}', of(suite, key))), fields),
  );

  withFieldFlags(command('add', 'add a case')).action(async (flags: FieldFlags) => {
    const request = { params: { path: { slug: flags.suite } }, body: await fieldsOf(flags) };
    cli.print((await read((await cli.api()).POST('/api/suites/{slug}/cases', request))) as Case, added);
  });

  withFieldFlags(command('next-turn <key>', 'add a turn at the end of a case’s scenario')).action(
    async (key: string, flags: FieldFlags) => {
      const request = { ...of(flags.suite, key), body: await fieldsOf(flags) };
      const api = await cli.api();
      cli.print((await read(api.POST('/api/suites/{slug}/cases/{caseKey}/next-turn', request))) as Case, added);
    },
  );

  withFieldFlags(command('edit <key>', 'change a case'))
    .option('--if-revision <n>', 'refuse if someone has saved it since this revision', integer)
    .action(async (key: string, flags: FieldFlags & { ifRevision?: number }) => {
      const [changes, api, place] = [await fieldsOf(flags), await cli.api(), of(flags.suite, key)];
      const revision = flags.ifRevision ?? (await read(api.GET('/api/suites/{slug}/cases/{caseKey}', place))).revision;
      const body = { revision, ...changes };
      cli.print(await read(api.PATCH('/api/suites/{slug}/cases/{caseKey}', { ...place, body })), fields);
    });

  withFilterFlags(command('bulk-edit [keys...]', 'change the named cases, or those that match'))
    .option('--all', 'every case of the suite')
    .addOption(statusOption('--set-status'))
    .option('--set-critical <true|false>', 'whether the release gate needs them to pass', boolean)
    .option('--add-tag <tag>', 'repeatable', repeated)
    .option('--remove-tag <tag>', 'repeatable', repeated)
    .action(async (keys: string[], flags: BulkFlags) => {
      const filter = filterOf(flags);
      if ([keys.length > 0, Object.keys(filter).length > 0, flags.all].filter(Boolean).length !== 1) {
        throw badInput(
          'Choose the cases in one way: by their keys, by a filter, or with --all.',
          'ケースは、キー・絞り込み条件・--all のいずれか 1 つで指定してください。',
        );
      }
      const body: BulkEdit = {
        selection: keys.length > 0 ? explicitly(keys) : { by: 'filter', caseKeys: [], filter },
        set: { workflowStatus: flags.setStatus, isReleaseCritical: flags.setCritical },
        addTags: flags.addTag ?? [],
        removeTags: flags.removeTag ?? [],
      };
      const request = { params: { path: { slug: flags.suite } }, body };
      const result = await read((await cli.api()).POST('/api/suites/{slug}/bulk-edits', request));
      cli.print(result, ({ changed }) => `Cases changed: ${changed}.`);
    });

  command('duplicate <key>', 'copy a case as a draft').action(async (key: string, { suite }: InSuite) => {
    const api = await cli.api();
    cli.print((await read(api.POST('/api/suites/{slug}/cases/{caseKey}/duplicate', of(suite, key)))) as Case, added);
  });

  command('delete <key>', 'delete a case; past runs keep their copy').action(
    async (key: string, { suite }: InSuite) => {
      const done = await read((await cli.api()).DELETE('/api/suites/{slug}/cases/{caseKey}', of(suite, key)));
      cli.print(done, () => `Deleted the case ${key}.`);
    },
  );

  command('history <key>', 'a case’s results over runs, newest first').action(
    async (key: string, { suite }: InSuite) => {
      const api = await cli.api();
      const history = await readPages((query) =>
        api.GET('/api/suites/{slug}/cases/{caseKey}/history', { params: { ...of(suite, key).params, query } }),
      );
      cli.print(history, (rows) =>
        table(rows, {
          RUN: ({ runNumber }) => `#${runNumber}`,
          STARTED: ({ runCreatedAt }) => localTime(runCreatedAt),
          VARIANT: ({ variant, usesOfflineModel }) => variant + (usesOfflineModel ? ' (offline model)' : ''),
          OUTCOME: ({ outcome }) => outcome,
          ANSWER: ({ answer, error }) => answer ?? error,
        }),
      );
    },
  );

  command('export', 'write the cases as a file that imports again unchanged')
    .addOption(new Option('--format <format>', 'default: by the ending of --out, else csv').choices(FORMATS))
    .option(...OUT)
    .action(async ({ suite: slug, out, ...flags }: InSuite & { format?: CaseFileFormat; out?: string }) => {
      const format = flags.format ?? FORMATS.find((ending) => out?.toLowerCase().endsWith(`.${ending}`)) ?? 'csv';
      refuseBinaryOutput(format, out);
      const params = { path: { slug }, query: { format } };
      await exportTo(cli, out, (await cli.api()).GET('/api/suites/{slug}/export', { params, parseAs: 'stream' }));
    });
};
