import { defineTexts } from '../../shared';

export const useText = defineTexts('workspace', {
  title: ['Workspace', 'ワークスペース'],
  lead: [
    'Limits that hold for everyone. Only an admin can change them.',
    '全員に適用される設定です。変更できるのは管理者だけです。',
  ],
  runs: ['Runs', 'ラン'],
  evalsPaused: ['Pause all evals', 'すべての評価を停止する'],
  evalsPausedHint: [
    'While this is on, no run starts or resumes, and schedules are blocked.',
    'オンの間は、スケジュールも含めてランの開始と再開ができません。',
  ],
  activeRunsPerUser: ['Active runs for each person', '1 人あたりの同時実行数'],
  activeRunsHint: ['Scheduled and paused runs do not count.', 'スケジュール実行と一時停止中のランは数えません。'],
  storage: ['Storage', 'データ'],
  promptsPerSet: ['Prompts in a prompt set', 'プロンプトセットあたりのプロンプト数'],
  promptsHint: ['The most that one set may hold.', '1 つのセットに登録できる上限です。'],
  retentionDays: ['Keep answers for', '回答の保存期間'],
  retentionHint: [
    'Older conversations keep their questions and verdicts, and lose the agent’s text.',
    '期間を過ぎた会話は、質問と判定を残してエージェントの回答を消去します。',
  ],
  days: ['days', '日'],
  forEver: ['For ever', '無期限'],
  eraseTitle: [
    ['Erase answers older than {{count}} day?', 'Erase answers older than {{count, number}} days?'],
    '{{count, number}} 日より前の回答を消去しますか？',
  ],
  eraseLead: [
    'This applies to past runs too, and cannot be undone.',
    '過去のランにも適用され、消去した回答は元に戻せません。',
  ],
  erase: ['Save and erase', '保存して消去する'],
});
