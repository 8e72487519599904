import { IMPORT_FIELDS } from '@pxchat/contracts';

export type Field = (typeof IMPORT_FIELDS)[number];

export interface Alias {
  field: Field;
  /** A vague name, which gives way to any other column for its field. */
  isWeak: boolean;
}

const PROMPT =
  'prompt question input query q instruction prompttext questiontext userinput usermessage userquery userprompt utterance 質問 質問文 質問内容 入力 入力文 プロンプト 問い合わせ 問い合わせ内容 お問い合わせ 問合せ 設問 問題 問題文 発話 ユーザー発話 ユーザー入力';
const EXPECTED =
  'expected answer output reference a expectedanswer expectedoutput expectedresponse expectedresult expectation referenceanswer groundtruth ideal idealanswer gold goldanswer goldenanswer correctanswer 期待値 期待 回答 回答例 回答内容 答え 解答 正解 正答 出力 模範回答 模範解答 想定回答 期待回答 期待する回答 期待される回答 期待結果 期待出力 参照回答';

function inLanguage(names: string, marks: string): string {
  return names
    .split(' ')
    .flatMap((name) => marks.split(' ').flatMap((mark) => (name.length > 1 ? [name + mark, mark + name] : [])))
    .join(' ');
}

const [JA, EN] = ['ja jp japanese 日本語', 'en english 英語'];

/** Each field's other names, as `normalise` spells them. Those after `|` are weak. */
const NAMES: Record<Field, string> = {
  caseKey: 'ケースキー | key キー',
  prompt: `${PROMPT} | questions user`,
  promptJa: inLanguage(PROMPT, JA),
  promptEn: inLanguage(PROMPT, EN),
  expected: `${EXPECTED} | target answers response assistant`,
  expectedJa: inLanguage(EXPECTED, JA),
  expectedEn: inLanguage(EXPECTED, EN),
  notes: 'gradingnotes rubric evalaspect 採点基準 評価基準 評価観点 採点メモ | note criteria 観点',
  answerLanguage: '回答言語',
  caseType: 'ケース種別 ケースタイプ',
  workflowStatus: 'ワークフローステータス 運用ステータス',
  source: '出典 出所 ソース',
  sourceCaseId: 'caseid questionid testid testcaseid qnaid sourceid ケースid 質問id テストid 元id 管理番号 | id',
  sourceStatus: '元ステータス | status ステータス 状態',
  scenarioKey: 'scenarioid conversationid シナリオid シナリオキー 会話id | scenario シナリオ',
  scenarioTurn: 'turn turnno turnnumber ターン ターン番号',
  isReleaseCritical: 'releasecritical critical リリースクリティカル リリース必須',
  tags: 'tag タグ | labels category categories カテゴリ カテゴリー 分類',
  expectedSignals: 'expectedsignal 期待シグナル | signals シグナル',
  checks: '',
  metadata: 'メタデータ',
  scenarioName: 'シナリオ名',
  scenarioTarget: 'sharedtarget シナリオ目標 共通目標',
  scenarioTags: 'sharedtags シナリオタグ 共通タグ',
  turns: '| messages',
  assert: '',
};

/** Names that mean something else beside a conversation. */
const BESIDE_SCENARIO = new Map<string, Field>([
  ['target', 'scenarioTarget'],
  ['goal', 'scenarioTarget'],
  ['目標', 'scenarioTarget'],
]);
const BESIDE_TURNS = new Map<string, Field>([...BESIDE_SCENARIO, ['name', 'scenarioName'], ['title', 'scenarioName']]);

/** Case, width, spacing, invisible characters and the punctuation of headers make no difference. */
export function normalise(header: string): string {
  return header
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cf}_\-.:*()[\]【】]/gu, '');
}

const ALIASES = new Map<string, Alias>(
  IMPORT_FIELDS.flatMap((field) =>
    `${normalise(field)} ${NAMES[field]}`
      .split('|')
      .flatMap((names, rank) =>
        (names.match(/\S+/g) ?? []).map((name) => [name, { field, isWeak: rank > 0 }] as const),
      ),
  ),
);

/** promptfoo's own columns start with two underscores, and `__expected` is not a reference answer. */
export function isPromptfooColumn(header: string): boolean {
  return header.trimStart().startsWith('__');
}

export function aliasOf(header: string): Alias | undefined {
  if (header.length > 255) return undefined;
  const name = normalise(header);
  if (!isPromptfooColumn(header))
    return ALIASES.get(name) ?? ALIASES.get(name.replace(/(?:required|optional|必須|任意)$/, ''));
  return /^expected\d*$/.test(name) ? { field: 'assert', isWeak: false } : undefined;
}

/** The meaning of a header among the fields that its neighbours stand for. */
export function aliasBeside(header: string, neighbours: ReadonlySet<Field | undefined>): Alias | undefined {
  const names = neighbours.has('turns') ? BESIDE_TURNS : neighbours.has('scenarioKey') ? BESIDE_SCENARIO : undefined;
  const field = names?.get(normalise(header));
  return field ? { field, isWeak: true } : aliasOf(header);
}
