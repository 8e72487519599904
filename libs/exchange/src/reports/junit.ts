import type { GateVerdict, Result } from '@pxchat/contracts';
import { escapeMarkup } from '../formats/markup';
import type { Report } from './report';
import { clip, headline, notices, reasonsOf, resultName, runFacts, runName, variantName } from './wording';

type Status = 'passed' | 'failure' | 'error' | 'skipped';
type Tally = Record<Status, number> & { ms: number };

/** CI servers load the whole file, and some refuse a large one. */
const TEXT_CHARS = 4000;

const GATE_STATUS: Record<GateVerdict, Status> = { pass: 'passed', fail: 'failure', inconclusive: 'error' };

function statusOf({ outcome }: Result): Status {
  if (outcome === 'pass') return 'passed';
  if (outcome === 'fail') return 'failure';
  return outcome === 'error' || outcome === 'unscored' ? 'error' : 'skipped';
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeMarkup(String(value)).replace(/\s+/g, ' ')}"`)
    .join('');
}

function emptyTally(): Tally {
  return { passed: 0, failure: 0, error: 0, skipped: 0, ms: 0 };
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}

function totals({ passed, failure, error, skipped, ms }: Tally): Record<string, string | number> {
  return { tests: passed + failure + error + skipped, failures: failure, errors: error, skipped, time: seconds(ms) };
}

interface TestCase {
  classname: string;
  name: string;
  ms: number;
  status: Status;
  type: string;
  message: string;
  details: string;
}

function testCase({ classname, name, ms, status, type, message, details }: TestCase): string {
  const start = `    <testcase${attributes({ classname, name, time: seconds(ms) })}`;
  if (status === 'passed') return `${start}/>\n`;
  const cause =
    status === 'skipped'
      ? `<skipped${attributes({ message: type })}/>`
      : `<${status}${attributes({ type, message: clip(message, 500) })}>${escapeMarkup(details)}</${status}>`;
  return `${start}>\n      ${cause}\n    </testcase>\n`;
}

function resultCase(result: Result, { run, manifest }: Report): string {
  const reasons = reasonsOf(result);
  const sections = {
    Why: reasons.join('\n'),
    Prompt: result.case.prompt,
    Expected: result.case.expected,
    Answer: result.turn?.answer,
    Rationale: result.grade?.rationale,
  };
  const type = result.outcome ?? 'open';
  return testCase({
    classname: `${run.suite}.${variantName(manifest, result.variant)}`,
    name: resultName(result, run),
    ms: result.turn?.timing.totalMs ?? 0,
    status: statusOf(result),
    type,
    message: reasons[0] ?? type,
    details: Object.entries(sections)
      .flatMap(([title, text]) => (text ? `${title}:\n${clip(text, TEXT_CHARS)}` : []))
      .join('\n\n'),
  });
}

/** One suite of results, in which `classname` is the variant, and one for the gate. */
export async function* junitChunks(report: Report): AsyncGenerator<string> {
  const { run } = report;
  // The totals come first in the file, so the results are read twice.
  const results = emptyTally();
  for await (const result of report.results()) {
    results[statusOf(result)] += 1;
    results.ms += result.turn?.timing.totalMs ?? 0;
  }
  const status = GATE_STATUS[run.gate.verdict];
  const { skipped, ...all } = totals({ ...results, [status]: results[status] + 1 });
  const facts = [...runFacts(report), ...notices(report).map((notice) => ['Note', notice] as const)];
  const properties = facts.map(([name, value]) => `      <property${attributes({ name, value })}/>\n`).join('');

  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites${attributes({ name: runName(run), ...all })}>\n`;
  yield `  <testsuite${attributes({ name: 'Release gate', ...totals({ ...emptyTally(), [status]: 1 }) })}>\n`;
  yield testCase({
    classname: run.suite,
    name: 'Release gate',
    ms: 0,
    status,
    type: run.gate.verdict,
    message: headline(run),
    details: [...run.gate.reasons, ...notices(report)].join('\n'),
  });
  yield `  </testsuite>\n  <testsuite${attributes({ name: run.suite, ...totals(results) })}>\n`;
  yield `    <properties>\n${properties}    </properties>\n`;
  for await (const result of report.results()) yield resultCase(result, report);
  yield '  </testsuite>\n</testsuites>\n';
}
