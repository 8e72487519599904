import { describe, expect, test } from '@jest/globals';
import { strToU8, unzipSync, zipSync, strFromU8 } from 'fflate';
import writeWorkbook from 'write-excel-file/node';
import { outlineCaseFile, readCaseFile } from '../index';
import { imported, plan } from '../suite.fixture';

const cases = async (...args) => (await imported(...args)).cases;
const pairs = async (...args) => (await cases(...args)).map(({ prompt, expected }) => [prompt, expected]);
const workbook = (sheets) => writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

describe('headers', () => {
  test.each([
    'question,answer',
    'Input , OUTPUT',
    'ＰＲＯＭＰＴ,Expected Answer',
    '質問,期待値',
    '質　問（必須）,回答',
    'prompt_text,reference',
  ])('%s names the prompt and the reference', async (header) => {
    expect(await pairs('a.csv', `${header}\nQ,A`)).toEqual([['Q', 'A']]);
  });

  test.each(['critical', 'Release critical', 'リリース必須', 'リリース必須（任意）'])(
    '%s marks a critical case',
    async (header) => {
      expect(await cases('a.csv', `質問,${header}\nQ,TRUE`)).toMatchObject([{ isReleaseCritical: true }]);
    },
  );

  test('language versions stand in for a missing plain prompt', async () => {
    expect(await cases('a.csv', 'prompt_ja,prompt_en,expected_ja,expected_en\n問,Q,答,A')).toMatchObject([
      { prompt: '問', promptJa: '問', promptEn: 'Q', expectedJa: '答', expectedEn: 'A' },
    ]);
  });

  test('--map names the rest, and unknown columns are kept as metadata', async () => {
    const file = 'Ask,Owner,answer\nQ,Ann,A';
    await expect(plan('a.csv', file)).rejects.toThrow(/"Ask", "Owner", "answer".*--map prompt=COLUMN/);
    await expect(plan('a.csv', file, { map: ['prompt=Asks'] })).rejects.toThrow(/"Asks", but the file's columns/);
    await expect(plan('a.csv', file, { map: ['promt=Ask'] })).rejects.toThrow(/unknown field "promt"/);
    expect(await cases('a.csv', file, { map: ['prompt=ask'] })).toMatchObject([
      { prompt: 'Q', expected: 'A', metadata: { Owner: 'Ann' } },
    ]);
  });

  test('a value that looks like a header is never taken for one in silence', async () => {
    expect(await pairs('a.csv', 'question,memo\nFirst,x\nInput,Output')).toHaveLength(2);
    await expect(plan('a.csv', '種別,本文,回答\n要望,一,A\n質問,二,B')).rejects.toThrow('"種別", "本文", "回答"');
    const { warnings } = await readCaseFile(Buffer.from('種別,本文\n質問,一\n要望,二'), { fileName: 'a.csv' });
    expect(warnings).toMatchObject([
      { row: 1, message: { en: expect.stringContaining('Row 2 was read as the header') } },
    ]);
  });

  test.each(['2', '２', '2.0', '2.00E+00'])('the turn %s is the second', async (turn) => {
    expect(await cases('a.csv', `question,scenario,turn\nQ,s,${turn}`)).toMatchObject([{ scenarioTurn: 2 }]);
  });

  test('a status column never decides whether a case runs', async () => {
    expect(await cases('a.csv', 'question,Status\nQ,disabled')).toMatchObject([
      { sourceStatus: 'disabled', workflowStatus: 'active' },
    ]);
    expect(await cases('a.csv', 'question,workflow status\nQ,下書き')).toMatchObject([{ workflowStatus: 'draft' }]);
  });

  test('two columns that compete for a field are named, and --map settles it', async () => {
    const file = 'question,answer,期待値\nQ,A,B';
    await expect(plan('a.csv', file)).rejects.toThrow('"answer", "期待値" all stand for expected');
    await expect(plan('a.csv', 'question,question\nQ,R')).rejects.toThrow('all stand for prompt');
    expect(await cases('a.csv', file, { map: ['expected=期待値'] })).toMatchObject([
      { expected: 'B', metadata: { answer: 'A' } },
    ]);
  });

  test('Expected_Signals: empty is not checked, [] is none, and otherwise names', async () => {
    const file = 'question,Expected_Signals\na,\nb,[]\nc,"open_map, call"\nd,"[""x""]"\ne,［］';
    const signals = (await cases('a.csv', file)).map(({ expectedSignals }) => expectedSignals);
    expect(signals).toEqual([null, [], ['open_map', 'call'], ['x'], []]);
    expect(await cases('a.csv', 'question\nQ')).toMatchObject([{ expectedSignals: null }]);
  });

  test('--template builds the prompt once, and braces in a cell stay', async () => {
    const template = 'Put {{ body }} into {{language}}';
    expect(await pairs('a.csv', 'language,body\n{{body}},$& {{language}}', { template })).toEqual([
      ['Put $& {{language}} into {{body}}', null],
    ]);
    await expect(plan('a.csv', 'language,text\na,b', { template })).rejects.toThrow('"body"');
  });
});

describe('the shape of a text file', () => {
  const right = [
    ['Two\nlines, "quoted"', '007'],
    ['料金は？', '1234567890123456789'],
  ];
  const table = (separator, end) =>
    [['question', 'answer'], ['"Two\nlines, ""quoted"""', '007'], right[1]]
      .map((cells) => cells.join(separator))
      .join('\n')
      .replaceAll('\n', end);

  test.each([
    ['commas', table(',', '\n')],
    ['semicolons', table(';', '\n')],
    ['tabs', table('\t', '\n')],
    ['CRLF and a BOM', `\uFEFF${table(',', '\r\n')}\r\n`],
    ['CR alone', table(',', '\r')],
    ['a title and empty rows', `Questions\n\nAs of May, 2026;;\n${table(';', '\n')}\n;\n\n`],
    ['Excel’s sep= line', `sep=;\n${table(';', '\n')}`],
    ['UTF-16 with its BOM', Buffer.from(`\uFEFF${table('\t', '\r\n')}`, 'utf16le')],
  ])('%s changes nothing', async (_, file) => {
    expect(await pairs('質問集.CSV', file)).toEqual(right);
  });

  test('other bytes are refused with the flag to use, and read with it', async () => {
    const shiftJis = Buffer.from('8ebf96e20a97bf8be08740', 'hex');
    await expect(plan('a.csv', shiftJis)).rejects.toMatchObject({
      code: 'undecodable',
      message: expect.stringMatching(/--encoding.*shift_jis.*windows-1252/),
    });
    expect(await pairs('a.csv', shiftJis, { encoding: 'shift_jis' })).toEqual([['料金①', null]]);
    const western = Buffer.from('question\n\x93caf\xe9\x94 \x80', 'latin1');
    expect(await pairs('a.csv', western, { encoding: 'windows-1252' })).toEqual([['“café” €', null]]);
    await expect(plan('a.csv', 'question\nQ', { encoding: 'klingon' })).rejects.toThrow('not a known encoding');
  });

  test('every bad row is reported, by the number that a spreadsheet shows', async () => {
    const file = 'id,question,critical\n1,"Two\nlines",yes\n\n2,,no\n3,Q,perhaps\n1,Again,no\n4,Q,no,extra';
    const { problems } = await plan('a.csv', file).catch((error) => error);
    expect(problems.map(({ row, message }) => [row, message.en])).toEqual([
      [4, 'The prompt is empty.'],
      [5, '"perhaps" is not one of: true, false.'],
      [6, 'Row 2 has the same sourceCaseId, "1".'],
      [7, expect.stringContaining('4 cells')],
    ]);
  });

  test.each(['question,answer\nQ,A\n"Open,B\nR,C', 'question,answer\nQ,A\n"Open,B\nR,"C"\nS,D'])(
    'a quote that is never closed swallows no rows',
    (file) => expect(plan('a.csv', file)).rejects.toMatchObject({ problems: [{ row: 3 }] }),
  );

  test('an id that Excel has rounded gets a warning', async () => {
    const { warnings } = await readCaseFile(Buffer.from('id,question\n1.23457E+18,Q'), { fileName: 'a.csv' });
    expect(warnings).toMatchObject([{ row: 2, message: { en: expect.stringContaining('rounded') } }]);
  });

  test.each([
    ['a.csv', '', 'no cases'],
    ['a.csv', 'question,answer\n', 'no cases'],
    ['a.xls', 'x', '.xlsx, .csv'],
    ['a.xlsx', 'question\nQ', 'not a readable xlsx'],
    ['a.csv', `question${',c'.repeat(1000)}\nQ`, 'more than 1,000 columns'],
  ])('%s holding %.20j is refused with its cause', (name, file, cause) =>
    expect(plan(name, file)).rejects.toThrow(cause),
  );
});

describe('workbooks', () => {
  const faq = [['FAQ'], [], ['質問', '回答'], ['Q', 'A']];

  test('the one sheet with cases is found, and several need --sheet', async () => {
    const cover = [['About'], ['Ask Ann']];
    expect(await pairs('a.xlsx', await workbook({ Cover: cover, FAQ: faq }))).toEqual([['Q', 'A']]);
    const file = await workbook({ Cover: cover, 一般: faq, 法人: [['question'], ['R']] });
    await expect(plan('a.xlsx', file)).rejects.toThrow('"一般", "法人". Choose one with --sheet');
    await expect(plan('a.xlsx', file, { sheet: 'Other' })).rejects.toThrow('no sheet "Other"');
    expect(await pairs('a.xlsx', file, { sheet: '法人' })).toEqual([['R', null]]);
    expect(await outlineCaseFile(file, { fileName: 'a.xlsx' })).toEqual({
      sheets: ['Cover', '一般', '法人'],
      sheet: null,
      columns: [],
    });
  });

  test('numbers, dates and percentages read as the sheet shows them', async () => {
    const values = [
      { value: 7, format: '000' },
      0,
      0.1 + 0.2,
      { value: 0.08, format: '0%' },
      { value: new Date('2024-04-01'), format: 'yyyy/m/d' },
      true,
    ];
    const file = await workbook({ S: [['question', 'answer'], ...values.map((value, i) => [`Q${i}`, value])] });
    const answers = (await cases('a.xlsx', file)).map(({ expected }) => expected);
    expect(answers).toEqual(['007', '0', '0.3', '8%', '2024-04-01', 'TRUE']);
  });

  test.each([
    [600001, '000-0000', '060-0001'],
    [312345678, '00\\-0000\\-0000', '03-1234-5678'],
    [42, '"No."0000', 'No.0042'],
    [1234567, '00-00', '12345-67'],
    [1200, '#,##0"円"', '1200'],
    [1200, '0"円"', '1200'],
  ])('%i in the format %s is %s', async (value, format, text) => {
    const file = await workbook({
      S: [
        ['question', 'answer'],
        ['Q', { value, type: Number, format }],
      ],
    });
    expect(await pairs('a.xlsx', file)).toEqual([['Q', text]]);
  });

  test('a merged cell belongs to each of its rows', async () => {
    const rows = [
      ['category', 'question'],
      [{ value: 'billing', rowSpan: 2 }, 'Q'],
      [null, 'R'],
    ];
    expect(await cases('a.xlsx', await workbook({ S: rows }))).toMatchObject([
      { tags: ['billing'] },
      { tags: ['billing'] },
    ]);
  });

  test('furigana is left out, and a cell that holds an error is a bad row', async () => {
    const parts = unzipSync(
      new Uint8Array(
        await workbook({
          S: [
            ['question', 'answer'],
            ['料金', 1],
          ],
        }),
      ),
    );
    const edited = (path, from, to) => zipSync({ ...parts, [path]: strToU8(strFromU8(parts[path]).replace(from, to)) });
    const reading = edited('xl/sharedStrings.xml', '料金</t>', '料金</t><rPh sb="0" eb="2"><t>リョウキン</t></rPh>');
    expect(await pairs('a.xlsx', reading)).toEqual([['料金', '1']]);
    const broken = edited('xl/worksheets/sheet1.xml', /<c r="B2".*?<\/c>/, '<c r="B2" t="e"><v>#REF!</v></c>');
    await expect(plan('a.xlsx', broken)).rejects.toMatchObject({
      problems: [{ row: 2, message: { en: expect.stringContaining('B2 holds #REF!') } }],
    });
  });
});

test('a file that an import refuses still has an outline', async () => {
  const outline = await outlineCaseFile(Buffer.from('Title\nAsk;answer;回答\n;A;\nQ;B;'), { fileName: 'a.csv' });
  expect(outline.columns).toEqual([
    { column: 'Ask', field: null, sample: 'Q' },
    { column: 'answer', field: 'expected', sample: 'A' },
    { column: '回答', field: 'expected', sample: null },
  ]);
});
