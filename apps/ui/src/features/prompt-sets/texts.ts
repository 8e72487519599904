import { defineTexts } from '../../shared';

export const useText = defineTexts('promptSets', {
  title: ['Prompt sets', 'プロンプトセット'],
  lead: [
    'The quick way to measure an agent: a list of questions, graded by the accuracy judge.',
    '質問を並べるだけでエージェントを評価できます。回答は正確性ジャッジが採点します。',
  ],
  newSet: ['New prompt set', 'プロンプトセットを作成'],
  create: ['Create', '作成'],
  searchSets: ['Search prompt sets', 'プロンプトセットを検索'],
  showArchived: ['Archived sets', 'アーカイブ済みを表示'],
  noSets: ['No prompt sets yet', 'プロンプトセットはまだありません'],
  noSetsLead: [
    'Paste the questions that your users really ask, choose an agent, and run them.',
    '利用者から実際に寄せられる質問を貼り付け、エージェントを選んで実行しましょう。',
  ],
  name: ['Name', '名前'],
  description: ['Description', '説明'],
  slug: ['Slug', 'スラッグ'],
  slugHint: [
    'Names the set in commands: lower-case letters, digits and hyphens.',
    'コマンドで使う名前です。英小文字、数字、ハイフンが使えます。',
  ],
  agent: ['Agent', 'エージェント'],
  agentHint: ['It cannot be changed later.', '作成後は変更できません。'],
  lastRun: ['Last run', '最終実行'],
  never: ['Not run yet', '未実行'],

  prompts: ['Prompts', 'プロンプト'],
  promptCount: [['{{count, number}} prompt', '{{count, number}} prompts'], 'プロンプト {{count, number}} 件'],
  prompt: ['Prompt', 'プロンプト'],
  expectation: ['Expectation', '期待する回答'],
  expectationHint: [
    'Optional, and only the judge sees it. Without one, the answer is judged on its merits.',
    '任意。ジャッジだけが参照します。空欄の場合は、回答の内容そのものから判定します。',
  ],
  pasteHint: [
    'One on each line. To add expectations, paste two columns from a spreadsheet.',
    '1 行に 1 件ずつ入力します。期待する回答も付ける場合は、表計算ソフトから 2 列を貼り付けてください。',
  ],
  pasteExample: [
    'How much did we sell last month?\nWhich plan suits a family of four?',
    '先月の売上はいくらですか？\n4 人家族にはどのプランが向いていますか？',
  ],
  pasted: [
    [
      '{{count, number}} prompt, {{expected, number}} with an expectation',
      '{{count, number}} prompts, {{expected, number}} with an expectation',
    ],
    'プロンプト {{count, number}} 件（うち期待する回答あり {{expected, number}} 件）',
  ],
  badRow: [
    'Row {{row}} must be a prompt of up to {{limit, number}} characters, with at most an expectation beside it.',
    '{{row}} 行目を確認してください。1 列目はプロンプト（{{limit, number}} 文字以内）、2 列目は期待する回答です。3 列目以降は使えません。',
  ],
  needsPrompt: ['Enter at least one prompt.', 'プロンプトを 1 件以上入力してください。'],
  addPrompts: ['Add prompts', 'プロンプトを追加'],
  add: ['Add', '追加'],
  added: ['Prompts added', 'プロンプトを追加しました'],
  searchPrompts: ['Search prompts', 'プロンプトを検索'],
  noPrompts: ['This set has no prompts', 'プロンプトがありません'],
  noPromptsLead: [
    'Add the questions that the agent must get right.',
    'エージェントに正しく答えてほしい質問を追加してください。',
  ],
  editPrompt: ['Edit prompt', 'プロンプトを編集'],
  deletePrompt: ['Delete this prompt?', 'このプロンプトを削除しますか？'],
  deletePromptLead: ['Past runs keep their copy of it.', '過去のランの結果には影響しません。'],
  deleted: ['Prompt deleted', 'プロンプトを削除しました'],

  rename: ['Edit name and description', '名前と説明を編集'],
  asSuite: ['Open as a suite', 'スイートとして開く'],
  archive: ['Archive', 'アーカイブ'],
  archiveTitle: ['Archive this prompt set?', 'このプロンプトセットをアーカイブしますか？'],
  archiveLead: [
    'Its unfinished runs are cancelled. You can restore the set at any time.',
    '未完了のランは中止されます。セットはいつでも復元できます。',
  ],
  restore: ['Restore', '復元'],

  run: ['Run', '実行'],
  runTitle: ['Run this prompt set', 'プロンプトセットを実行'],
  start: ['Start', '開始'],
  target: ['What to run', '実行する対象'],
  'target.main': ['The main line', 'メイン'],
  'target.branch': ['A branch', 'ブランチ'],
  'target.ab': ['A/B: a branch against the main line', 'A/B（ブランチとメインを比較）'],
  branch: ['Branch', 'ブランチ'],
  noBranch: [
    'To try a change without touching the main line, make a branch on the agent’s page.',
    'メインに手を加えずに変更を試すには、エージェントのページでブランチを作成してください。',
  ],
  behind: [
    'The main line has changed since this branch started, and the branch lacks those changes.',
    'このブランチの作成後にメインが更新されています。その変更はブランチに含まれていません。',
  ],
  repeats: ['Samples', 'サンプル数'],
  repeatsHint: [
    'Answers vary, so asking each prompt several times gives a steadier result.',
    '回答は毎回変わるため、同じ質問を複数回繰り返すと結果が安定します。',
  ],
  estimate: [
    [
      '{{count, number}} answer will be asked for and judged.',
      '{{count, number}} answers will be asked for and judged.',
    ],
    '{{count, number}} 件の回答を生成して採点します。',
  ],
  runs: ['Runs', 'ラン'],
  runColumn: ['Run', 'ラン'],
  allRuns: ['All {{total, number}} runs', 'すべてのラン（{{total, number}} 件）'],
  verdict: ['Verdict', '判定'],
  accuracy: ['Accuracy', '正答率'],
  cost: ['Cost', '費用'],
  started: ['Started', '開始日時'],
  compare: ['Compare', '比較'],
  noRuns: [
    'No runs yet. Run the set to see how many prompts the agent answers correctly.',
    'ランはまだありません。実行すると、エージェントがどれだけ正しく答えられるかが分かります。',
  ],
});
