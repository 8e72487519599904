import { read } from '@pxchat/client';
import type { NewReview, ResultDetail, ResultQuery, ResultSummary } from '@pxchat/contracts';
import { Argument } from 'commander';
import type { Cli } from '../cli';
import { integer, repeated } from '../options';
import { readPages } from '../pages';
import { agreementLines } from '../runs/agreement';
import { fields, local, table, usd } from '../text';
import type { Register } from '.';

interface ListFlags extends Pick<ResultQuery, 'outcome' | 'variant' | 'tag'> {
  exceptions?: boolean;
  case?: string[];
  search?: string;
  limit?: number;
}

type Filter = Pick<ResultQuery, 'outcome' | 'variant' | 'tag' | 'queue' | 'caseKey' | 'q'> & { reviewed?: 'false' };

function resultTable(results: ResultSummary[]): string {
  return table(results, {
    ID: ({ id }) => id,
    CASE: ({ caseKey, sample }) => (sample > 1 ? `${caseKey} (${sample})` : caseKey),
    VARIANT: ({ variant }) => variant,
    OUTCOME: ({ outcome, review }) => `${outcome ?? 'open'}${review ? ' (reviewed)' : ''}`,
    'CAUSE OR ANSWER': ({ error, findings, answer }) =>
      error ?? (findings.map(({ message }) => local(message)).join(' ') || answer),
  });
}

function resultFields({
  caseKey,
  variant,
  outcome,
  machineOutcome,
  review,
  turn,
  grade,
  ...result
}: ResultDetail): string {
  const calls = turn?.trace.flatMap((step) =>
    step.type === 'tool' ? `${step.name} ${JSON.stringify(step.arguments)}` : [],
  );
  return fields({
    Case: caseKey,
    Variant: variant,
    Outcome: review ? `${outcome}, by ${review.by} (the machine’s: ${machineOutcome}). ${review.note}` : outcome,
    Earlier: result.history.map(({ prompt, answer }) => `Q: ${prompt}\nA: ${answer ?? ''}`).join('\n'),
    Prompt: result.case.prompt,
    Expected: result.case.expected,
    Answer: turn?.answer,
    Error: (turn?.failure ?? grade?.failure)?.message,
    Tools: calls?.join('\n'),
    Signals: turn?.signals.map(({ name }) => name),
    Scores: Object.entries(grade?.scores ?? {}).map((entry) => entry.join(' ')),
    Rationale: grade?.rationale,
    Findings: grade?.findings.map(({ message }) => local(message)).join('\n'),
    Cost: turn && `agent ${usd(turn.costUsd)}${grade ? `, judge ${usd(grade.costUsd)}` : ''}`,
  });
}

async function printResults(cli: Cli, id: string, filter: Filter, most?: number): Promise<void> {
  const api = await cli.api();
  const results = await readPages(
    (page) => api.GET('/api/runs/{id}/results', { params: { path: { id }, query: { ...filter, ...page } } }),
    most,
  );
  cli.print(results, resultTable);
}

export const register: Register = (program, cli) => {
  const results = program.command('results').description('a run’s answers and verdicts');
  const reviews = program.command('reviews').description('people’s verdicts on results');
  const of = (id: string): { params: { path: { id: string } } } => ({ params: { path: { id } } });

  results
    .command('list <run-id>')
    .description('list a run’s results, with their texts cut short')
    .option('--exceptions', 'only the exception queue')
    .option('--outcome <outcome>', 'pass, fail, error, unscored or cancelled; repeatable', repeated)
    .option('--variant <label>', 'only this variant’s')
    .option('--case <key>', 'only these cases; repeatable', repeated)
    .option('--tag <tag>', 'only cases with this tag')
    .option('--search <text>', 'in case keys and prompts')
    .option('--limit <n>', 'at most this many', integer)
    .action((id: string, { exceptions, outcome, variant, case: caseKey, tag, search: q, limit }: ListFlags) =>
      printResults(cli, id, { queue: exceptions ? 'exceptions' : undefined, outcome, variant, caseKey, tag, q }, limit),
    );

  results
    .command('get <id>')
    .description('show a result; --json has its whole trace')
    .action(async (id: string) =>
      cli.print((await read((await cli.api()).GET('/api/results/{id}', of(id)))) as ResultDetail, resultFields),
    );

  results
    .command('draft <id>')
    .description('turn a result into a draft case')
    .action(async (id: string) => {
      const draft = await read((await cli.api()).POST('/api/results/{id}/draft-case', of(id)));
      cli.print(draft, ({ caseKey }) => `Added the draft ${caseKey}.`);
    });

  reviews
    .command('list <run-id>')
    .description('list the exception queue')
    .option('--open', 'only what nobody has reviewed')
    .action((id: string, { open }: { open?: boolean }) =>
      printResults(cli, id, { queue: 'exceptions', reviewed: open ? 'false' : undefined }),
    );

  reviews
    .command('add')
    .description('set a result to pass or fail; the run’s figures and gate follow')
    .argument('<result-id>')
    .addArgument(new Argument('<verdict>').choices(['pass', 'fail']))
    .option('--note <text>', 'why')
    .action(async (id: string, verdict: NewReview['verdict'], { note }: { note?: string }) => {
      const api = await cli.api();
      const result = await read(api.POST('/api/results/{id}/reviews', { ...of(id), body: { verdict, note } }));
      cli.print(result, ({ caseKey }) => `${caseKey} is set to ${verdict}.`);
    });

  reviews
    .command('spot-check <run-id>')
    .description('draw a random sample, passes included, and list what is left to review in it')
    .option('--size <n>', 'how many (default: 20)', integer)
    .action(async (id: string, { size }: { size?: number }) => {
      await (await cli.api()).POST('/api/runs/{id}/spot-checks', { ...of(id), body: { size } });
      await printResults(cli, id, { queue: 'spot-check', reviewed: 'false' });
    });

  reviews
    .command('agreement [run-id]')
    .description('how far the judge agrees with spot checks, in one run or in all')
    .action(async (run: string | undefined) => {
      const agreement = await read((await cli.api()).GET('/api/agreement', { params: { query: { run } } }));
      cli.print(agreement, () => agreementLines(agreement, 'the spot checks'));
    });
};
