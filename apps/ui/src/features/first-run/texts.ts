import { defineTexts } from '../../shared';

export const useText = defineTexts('first-run', {
  title: ['Get your first real result', '最初の評価を始めましょう'],
  titleAfterDemo: ['From the demo to your own agent', 'デモの次は、自分たちのエージェントを評価しましょう'],
  progress: ['{{done}} of {{total}} steps done', '{{done}} / {{total}} ステップ完了'],
  hide: ['Hide', '非表示にする'],
  done: ['Done', '完了'],
  needsAdmin: ['An admin has to do this.', 'この手順は管理者が行います。'],
  model: ['Connect a model', 'モデルを接続する'],
  modelLead: [
    'Choose a provider and paste a key. It can answer and judge.',
    'プロバイダーを選んでキーを貼り付けます。回答にも採点にも使えます。',
  ],
  connect: ['Connect', '接続する'],
  chooseDefaults: ['Choose the defaults', '既定のモデルを選ぶ'],
  cases: ['Bring your cases', 'ケースを用意する'],
  casesLead: [
    'A spreadsheet of questions that real users ask is enough.',
    '実際のユーザーの質問を並べたスプレッドシートがあれば十分です。',
  ],
  import: ['Import a file', 'ファイルを取り込む'],
  write: ['Write them here', '画面で書く'],
  run: ['Start a run', 'ランを実行する'],
  runLead: [
    'Run the default agent, or set up your own prompt or service first.',
    '既定のエージェントで試すことも、先に独自のプロンプトやサービスを設定することもできます。',
  ],
  newRun: ['New run', 'ラン作成'],
  agents: ['Agents', 'エージェント'],
  baseline: ['Pin a baseline', '基準ランを固定する'],
  baselineLead: [
    'Review the exceptions, then pin the run. Later runs are held against it.',
    '例外をレビューしてからランを固定します。以後のランはこれと比較されます。',
  ],
  openRun: ['Open the run', 'ランを開く'],
});
