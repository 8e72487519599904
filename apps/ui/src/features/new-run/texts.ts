import { defineTexts } from '../../shared';

export const useText = defineTexts('new-run', {
  title: ['New run', 'ラン作成'],
  lead: [
    'Asks the chosen cases of “{{suite}}”, grades the answers and applies the release gate.',
    '「{{suite}}」のケースをエージェントに質問し、回答を採点してリリースゲートで判定します。',
  ],
  fromPreset: ['Start from a preset', 'プリセットから読み込む'],
  noActiveTitle: ['This suite has no active cases', 'このスイートには有効なケースがありません'],
  noActiveLead: [
    'Only active cases run. Add some, or activate the drafts.',
    '実行されるのは有効なケースだけです。ケースを追加するか、下書きを有効にしてください。',
  ],
  toCases: ['Go to the cases', 'ケース一覧へ'],

  cases: ['Cases', 'ケース'],
  byFilter: ['By filter', '条件で選ぶ'],
  byHand: ['One by one', '個別に選ぶ'],
  filterLead: [
    'Every active case that matches when the run starts.',
    'ランの開始時点で条件に一致する、有効なケースすべてが対象です。',
  ],
  explicitLead: [
    'Only the cases that you tick, if they are active.',
    'チェックしたケースのうち、有効なものが対象です。',
  ],
  search: ['Search cases', 'ケースを検索'],
  matching: [
    ['{{count}} active case matches', '{{count, number}} active cases match'],
    '有効なケース {{count, number}} 件が一致',
  ],
  ticked: [['{{count}} case chosen', '{{count, number}} cases chosen'], '{{count, number}} 件を選択中'],
  clear: ['Clear', '選択を解除'],

  agents: ['Agents', 'エージェント'],
  agentsLead: [
    'Add a variant to compare another agent, branch or model on the same cases.',
    'バリアントを追加すると、別のエージェント・ブランチ・モデルを同じケースで比較できます。',
  ],
  addVariant: ['Add variant', 'バリアントを追加'],
  variantNumber: ['Variant {{number}}', 'バリアント {{number}}'],
  removeVariant: ['Remove variant {{number}}', 'バリアント {{number}} を削除'],
  agent: ['Agent', 'エージェント'],
  branch: ['Branch', 'ブランチ'],
  mainLine: ['Main line', 'メイン'],
  model: ['Model', 'モデル'],
  ownModel: ['Chosen by the agent', 'エージェント側で決定'],
  version: ['Version', 'バージョン'],
  latest: ['Latest', '最新'],
  defaultIs: ['Default ({{name}})', '既定（{{name}}）'],
  notSet: ['Not set', '未設定'],

  asking: ['How to ask', '実行方法'],
  'modeHint.scenario': [
    'A scenario’s turns are played in order, as one conversation.',
    'シナリオのターンを、1 つの会話として順に実行します。',
  ],
  'modeHint.isolated': ['Every case gets a fresh conversation.', 'すべてのケースを新しい会話で質問します。'],
  langHint: ['Uses that version of a case where it has one.', 'その言語の版があるケースでは、その版を使います。'],
  samplesHint: ['Asking several times shows flaky cases.', '複数回質問すると、結果が不安定なケースが分かります。'],
  'gradingHint.rubric': [
    'A judge scores five axes from 1 to 5, against your criteria.',
    'ジャッジが基準に沿って 5 つの評価軸を 1〜5 で採点します。',
  ],
  'gradingHint.accuracy': [
    'The accuracy judge looks only for errors that matter.',
    '正確性ジャッジが、重大な誤りの有無だけを判定します。',
  ],
  'gradingHint.match': [
    'No model: the answer must match the expected one.',
    'モデルを使わず、期待する回答と一致するかを判定します。',
  ],
  gateLead: [
    'Starts from the suite’s rules, and holds for each variant on its own.',
    'スイートの条件を引き継ぎ、バリアントごとに判定します。',
  ],
  limits: ['Limits', '上限'],
  noCap: ['No cap', '上限なし'],
  capHint: ['The run pauses here. Every model needs prices.', '達すると一時停止します。各モデルに単価が必要です。'],
  concurrency: ['Calls at once', '同時呼び出し数'],
  concurrencyHint: ['Agent and judge together.', 'エージェントとジャッジの合計です。'],
  automatic: ['Default', '既定'],
  strictCoverage: [
    'Do not start unless the knowledge base covers all sources',
    'ナレッジベースがデータソース全体をカバーしていなければ開始しない',
  ],

  thisRun: ['This run', 'このラン'],
  results: ['Results', '結果'],
  agentTurns: ['Agent turns', 'エージェントのターン'],
  judgeCalls: ['Judge calls', 'ジャッジの呼び出し'],
  estimateNote: [
    'An estimate. A turn that uses tools calls the model more than once.',
    '見積もりです。ツールを使うターンでは、モデルを複数回呼び出します。',
  ],
  note: ['Note', 'メモ'],
  notePlaceholder: ['What has changed?', '変更点など'],
  start: ['Start run', 'ランを開始'],
  readiness: ['Readiness', '準備状況'],
  readinessLead: [
    'Sends one small request to each model. Starting a run checks this too.',
    '各モデルに小さなリクエストを 1 回送ります。ランの開始時にも確認されます。',
  ],
  check: ['Check now', '確認する'],
  outdated: ['The settings have changed since the last check.', '前回の確認後に設定が変更されています。'],
  noModel: [
    'No model is set to answer. Connect one, or choose one for each variant.',
    '回答するモデルが未設定です。モデルを接続するか、バリアントごとに選んでください。',
  ],
  noJudge: [
    'No judge is set. Connect a model, choose one, or grade by match.',
    'ジャッジが未設定です。モデルを接続・選択するか、一致判定で採点してください。',
  ],
  connectModel: ['Connect a model', 'モデルを接続'],
  saveAsPreset: ['Save as a preset', 'プリセットとして保存'],
  presetName: ['Preset name', 'プリセット名'],
  presetHint: [
    'Keeps these settings, to start with one click or on a schedule.',
    'この設定を保存すると、ワンクリックやスケジュールで実行できます。',
  ],
  presetSaved: ['Preset saved', 'プリセットを保存しました'],
});
