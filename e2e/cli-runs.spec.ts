import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { serve, startModelServer, startStack, Terminal, until } from '@pxchat/testing';

let stack, model, terminal;

/** A CSV of `count` cases, with a directive for the model server after each of the first prompts. */
function casesFile(name, count, directives = []) {
  const rows = Array.from(
    { length: count },
    (_, i) => `c${i},Question ${i} ${directives[i] ?? ''},${i % 2 ? 'odd' : 'even'}`,
  );
  return terminal.write(name, ['caseKey,question,tags', ...rows].join('\n'));
}

beforeAll(async () => {
  [stack, model] = await Promise.all([startStack(), startModelServer()]);
  terminal = new Terminal({ server: stack.api });
  await stack.api.useModels(model.url);
  await terminal.json(`models add old --base-url ${model.url} --model old`);
});
afterAll(() => Promise.all([terminal?.close(), stack?.close(), model?.close()]));

test('a run prints one JSON value, and its exit code is its gate', async () => {
  const passed = await terminal.json(`run --suite codes --file ${casesFile('good.csv', 4)} --samples 2`);
  expect(passed).toMatchObject({
    status: 'completed',
    counts: { planned: 8, passed: 8, failed: 0, errored: 0, unscored: 0, cancelled: 0 },
    passRate: 1,
    gate: { verdict: 'pass' },
    cost: { agentUsd: expect.any(Number), judgeUsd: expect.any(Number) },
    variants: [{ label: 'default', passRate: 1, passPowK: [1, 1], interval: [expect.any(Number), 1] }],
  });
  const failed = await terminal.json(`run --suite codes --file ${casesFile('bad.csv', 2, ['[[bad]]'])}`, { code: 1 });
  expect(failed.counts).toMatchObject({ planned: 2, failed: 1 });
  await terminal.json('run --suite codes --min-pass-rate 75%');
  await terminal.json(`run --suite codes --file ${casesFile('open.csv', 1, ['[[judge garbage]]'])}`, { code: 3 });
  await terminal.json(`runs wait ${failed.id}`, { code: 1 });
  expect((await terminal.json('runs list --suite codes --limit 3')).map(({ number }) => number)).toEqual([4, 3, 2]);
});

test.each([
  ['run --suite codes --tag nothing', /no cases/],
  ['run --suite codes --samples many', /whole number/],
  ['run --suite missing', /missing/],
  ['run --suite codes --baseline gone.json', /no file "gone.json"/],
  ['import --suite codes --file gone.csv', /no file "gone.csv"/],
  ['cases bulk-edit --suite codes --set-status disabled', /--all/],
])('"%s" is bad input', async (line, cause) => {
  expect(await terminal.run(line)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(cause) });
});

test('--file with --tag runs only that file’s tagged cases', async () => {
  await terminal.json(`import --suite tagged --file ${casesFile('all.csv', 6)}`);
  const { id } = await terminal.json(`run --suite tagged --file ${casesFile('some.csv', 4)} --tag odd`);
  expect((await terminal.json(`results list ${id}`)).map(({ caseKey }) => caseKey)).toEqual(['c1', 'c3']);
});

test('--file says how it read the columns, and that a disabled case does not run', async () => {
  const file = terminal.write('idle.csv', 'question,Best reply,workflowStatus\nOne,A,active\nTwo,B,disabled');
  const { stderr } = await terminal.run(`run --suite idle --file ${file}`);
  expect(stderr).toMatch(/Best reply → metadata[^]*Of the 2 cases, 1 will not run/);
});

test('an import says what it would do, names bad rows, and reads the encoding that it is told', async () => {
  const dry = await terminal.run(`import --suite fresh --file ${casesFile('dry.csv', 3)} --dry-run`);
  expect(dry.stdout).toContain('Would import into the new suite fresh: 3 added');
  const twice = await terminal.run(
    `import --suite fresh --file ${terminal.write('2.csv', 'caseKey,prompt\na,x\na,y')}`,
  );
  expect([twice.code, twice.stderr]).toEqual([2, expect.stringContaining('row 3')]);
  expect((await terminal.run('cases list --suite fresh')).code).toBe(2);

  const shiftJis = terminal.write('質問.csv', Buffer.from('8ebf96e20a97bf8be00a', 'hex'));
  expect((await terminal.run(`import --suite fresh --file ${shiftJis}`)).stderr).toContain('--encoding');
  await terminal.json(`import --suite fresh --file ${shiftJis} --encoding shift_jis`);
  expect(await terminal.json('cases list --suite fresh')).toMatchObject([{ prompt: '料金', workflowStatus: 'active' }]);
});

test('cases are written, changed, exported and imported again', async () => {
  const cases = (line, options) => terminal.json(`cases ${line} --suite written`, options);
  await terminal.json('suites add written');
  expect(await cases('add --key a --prompt Hello --tag greeting')).toMatchObject({ workflowStatus: 'draft' });
  expect(await cases('edit a --expected Hi')).toMatchObject({ prompt: 'Hello', expected: 'Hi', tags: ['greeting'] });
  await cases('edit a --expected Stale --if-revision 1', { code: 2 });
  const { caseKey: copy } = await cases('duplicate a');
  expect(await cases('bulk-edit --tag greeting --set-status active --add-tag smoke')).toEqual({ changed: 2 });
  await cases(`delete ${copy}`);
  await cases('export --out cases.xlsx');
  expect(await terminal.json('import --suite written --file cases.xlsx')).toMatchObject({ unchanged: 1, changed: 0 });
  expect(await cases('list --status active --critical false')).toMatchObject([{ tags: ['greeting', 'smoke'] }]);
});

describe('with an older model that gets eight cases wrong', () => {
  let before, after;
  beforeAll(async () => {
    const file = casesFile('models.csv', 20, [...Array(8).fill('[[bad old]]'), '[[bad agent]]']);
    before = await terminal.json(`run --suite models --file ${file} --model old`, { code: 1 });
    after = await terminal.json('run --suite models');
  });

  test('compare gives the verdict, and lists the regression first', async () => {
    expect(await terminal.json(`compare ${before.id} ${after.id}`)).toMatchObject({
      verdict: 'better',
      pairs: 20,
      passRateDelta: expect.closeTo(0.35),
      pValue: expect.closeTo(20 / 512, 6),
      regressions: [{ caseKey: 'c8' }],
    });
    expect((await terminal.run(`compare previous ${after.id}`)).stdout).toMatch(
      /Regressions \(1\)[^]*Improvements \(8\)/,
    );
  });

  test('a baseline file gates a run', async () => {
    await terminal.json(`export ${before.id} --format baseline --out baseline.json`);
    const { gate } = await terminal.json('run --suite models --baseline baseline.json --max-regressions 0', {
      code: 1,
    });
    expect(gate.baseline).toMatchObject([{ runId: before.id, regressions: 1 }]);
  });

  test('a pinned baseline gates later runs until it is unpinned', async () => {
    await terminal.json(`runs baseline ${after.id}`);
    await terminal.json('run --suite models --model old --min-pass-rate 0', { code: 1 });
    await terminal.json('suites unpin models');
    await terminal.json('run --suite models --model old --min-pass-rate 0');
  });

  test('an export streams a line for each result', async () => {
    const lines = (await terminal.run(`export ${after.id} --format jsonl`)).stdout.trim().split('\n');
    expect(lines).toHaveLength(20);
    expect(Object.keys(JSON.parse(lines[0]))).toEqual(
      expect.arrayContaining(
        'caseKey variant sample outcome prompt expected answer scores rationale error signals'.split(' '),
      ),
    );
  });

  test('a review changes the run, and a spot check measures the judge', async () => {
    const { id } = await terminal.json(`runs rejudge ${after.id}`);
    const [exception] = await terminal.json(`reviews list ${id} --open`);
    expect((await terminal.run(`results get ${exception.id}`)).stdout).toMatch(/Prompt +Question 8/);
    await terminal.json(`reviews add ${exception.id} pass --note Fine`);
    expect((await terminal.json(`runs get ${id}`)).passRate).toBe(1);
    const drawn = await terminal.json(`reviews spot-check ${after.id} --size 2`);
    for (const result of drawn) await terminal.json(`reviews add ${result.id} ${result.judgeVerdict}`);
    expect(await terminal.json(`reviews agreement ${after.id}`)).toMatchObject({ items: 2, agreement: 1 });
  });

  test('a preset keeps its settings, takes other models, and gets a schedule', async () => {
    await terminal.json('presets add nightly --suite models --tag odd --min-pass-rate 0.5');
    expect((await terminal.json('presets edit nightly --suite models --samples 2')).settings).toMatchObject({
      samples: 2,
      gate: { minPassRate: 0.5 },
    });
    const { variants } = await terminal.json('run --suite models --preset nightly --model agent --model old');
    expect(variants.map(({ counts }) => `${counts.passed}/${counts.planned}`)).toEqual(['20/20', '12/20']);
    const when = '--frequency weekdays --time 02:30 --time-zone Asia/Tokyo';
    const { id, nextRunAt } = await terminal.json(`schedules add --suite models --preset nightly ${when}`);
    expect(nextRunAt).toMatch(/T17:30/);
    expect(await terminal.json(`schedules pause ${id}`)).toMatchObject({ enabled: false, time: '02:30' });
  });

  test('ab holds a branch against main, and says when it is behind', async () => {
    const setup = (name, text) => terminal.write(`${name}.yaml`, text);
    await terminal.json(`agents add bot --file ${setup('main', 'systemPrompt: Help.\nmodel: old')}`);
    await terminal.json('agents create-branch bot --name newer');
    await terminal.json(
      `agents edit bot --branch newer --file ${setup('branch', 'systemPrompt: Help.\nmodel: agent')}`,
    );
    expect(await terminal.json('ab --suite models --agent bot --branch newer')).toMatchObject({
      samples: 3,
      gate: { verdict: 'pass' },
      comparison: { verdict: 'better', regressions: [{ caseKey: 'c8' }] },
    });

    await terminal.json(`agents edit bot --file ${setup('main', 'systemPrompt: Help more.\nmodel: old')}`);
    const { code, stdout } = await terminal.run('ab --suite models --agent bot --branch newer --case c8 --case c9');
    expect(code).toBe(1);
    expect(stdout).toMatch(/too few to detect[^]*behind main by 1 version/);
  });
});

test('a run that pauses at its cap exits 3, calls the webhook, and goes on with a higher cap', async () => {
  const calls = [];
  const hook = await serve((_, body, response) => void (calls.push(JSON.parse(body)), response.end()));
  await terminal.json(`webhooks add team --url ${hook.url} --event paused`);
  const line = `run --suite capped --file ${casesFile('capped.csv', 12)} --budget 0.001 --concurrency 1`;
  const { id, stopReason } = await terminal.json(line, { code: 3 });
  expect(stopReason.code).toBe('budget');
  expect((await until(() => calls[0])).text).toContain('capped');
  await hook.close();
  await terminal.json(`runs resume ${id} --budget none`);
  expect((await terminal.json(`runs wait ${id}`)).counts.passed).toBe(12);
});

test('a stricter criteria set fails answers that the default passes', async () => {
  const file = terminal.write('short.yaml', 'formatGate: { enabled: true, maxChars: 3 }');
  await terminal.json(`criteria add short --file ${file}`);
  const { id } = await terminal.json(`run --suite strict --file ${casesFile('strict.csv', 2)}`);
  expect((await terminal.json(`runs rejudge ${id} --criteria short`, { code: 1 })).counts.failed).toBe(2);
});

test('preflight estimates a run, and exits 3 with the cause where it could not start', async () => {
  const line = 'preflight --suite strict --samples 3';
  expect((await terminal.json(line)).estimate).toEqual({ cases: 2, results: 6, agentTurns: 6, judgeCalls: 6 });
  await terminal.json('settings edit --evals-paused true');
  const paused = await terminal.run(line);
  await terminal.json('settings edit --evals-paused false');
  expect([paused.code, paused.stdout]).toEqual([3, expect.stringMatching(/paused/)]);
});
