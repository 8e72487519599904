import { defineTexts } from '../../shared';

export const useText = defineTexts('criteria', {
  title: ['Criteria', '基準'],
  lead: [
    'What the judge is told about each axis, and what an answer needs to pass. Changes never affect past runs.',
    'ジャッジに伝える各評価軸の定義と、合格の条件です。変更しても過去のランには影響しません。',
  ],
  sets: ['Criteria sets', '基準の一覧'],
  newSet: ['New set', '基準を作成'],
  create: ['Create', '作成'],
  name: ['Name', '名前'],
  from: ['Start from a copy of', '複製元'],
  duplicate: ['Duplicate', '複製'],
  copyOf: ['Copy of {{name}}', '{{name}} のコピー'],
  makeDefault: ['Make the default', '既定にする'],
  summary: ['Total of {{total}} or more', '合計 {{total}} 点以上'],
  deleteLead: ['Past runs keep their copy.', '過去のランの結果は残ります。'],

  thresholds: ['Thresholds', '合格ライン'],
  thresholdsLead: [
    'An answer passes only if the judge passes it and its scores reach all of these. A minimum of 1 asks nothing.',
    'ジャッジが合格と判定し、かつすべての点数がこの値以上のときに合格です。1 にするとその評価軸は問いません。',
  ],
  minTotal: ['Total', '合計'],
  gates: ['Language and format gates', '言語ゲートと形式ゲート'],
  gatesLead: [
    'Checked without a model, whichever way a run is graded.',
    '採点方法にかかわらず、モデルを使わずに判定します。',
  ],
  languageGate: ['Language gate', '言語ゲート'],
  languageGateHint: [
    'The answer must be in the language of the question, unless its case names another.',
    'ケースで別の言語を指定しない限り、質問と同じ言語で回答している必要があります。',
  ],
  formatGate: ['Format gate', '形式ゲート'],
  formatGateHint: ['Limits on length, wording and markup.', '文字数・禁止表現・書式を制限します。'],
  minChars: ['Shortest answer', '最小文字数'],
  maxChars: ['Longest answer', '最大文字数'],
  characters: ['characters', '文字'],
  noLimit: ['No limit', '制限なし'],
  markup: ['Markup', '書式'],
  'markup.any': ['Any', '問わない'],
  'markup.plain': ['Plain text', 'プレーンテキスト'],
  'markup.markdown': ['Markdown', 'Markdown 形式'],
  forbiddenPatterns: ['Forbidden patterns', '禁止パターン'],
  forbiddenHint: ['One regular expression on each line.', '1 行に 1 つ、正規表現で入力します。'],

  axes: ['Axes', '評価軸'],
  axesLead: [
    'The judge reads these words as they stand, in any language.',
    'ここに書いた文章がそのままジャッジに渡されます。日本語でも書けます。',
  ],
  definition: ['Definition', '定義'],
  anchor: ['Score {{score}}', '{{score}} 点'],
  example: ['Example {{number}}', '例 {{number}}'],
  addExample: ['Add example', '例を追加'],
  removeExample: ['Remove example {{number}}', '例 {{number}} を削除'],

  judgeCheck: ['Judge check', 'ジャッジの検証'],
  judgeCheckLead: [
    'Has a judge grade built-in answers with known verdicts, in both languages, under this set as last saved. It calls the model.',
    '正解の分かっている内蔵の回答（日英）を、保存済みのこの基準でジャッジに採点させます。モデルを実際に呼び出します。',
  ],
  runCheck: ['Run the check', '検証する'],
  known: ['Known verdict', '正解'],
  trusted: [
    '“{{judge}}” got {{right}} of {{total}} right, which is good enough.',
    '「{{judge}}」は {{total}} 件中 {{right}} 件を正しく判定しました。十分な精度です。',
  ],
  untrusted: [
    '“{{judge}}” got only {{right}} of {{total}} right. Try a stronger model, or make the axes clearer.',
    '「{{judge}}」が正しく判定したのは {{total}} 件中 {{right}} 件です。より高性能なモデルを使うか、評価軸の定義を見直してください。',
  ],
  missed: ['Answers that it got wrong', '正しく判定できなかった回答'],
  rationale: ['Its rationale', '判定の理由'],
});
