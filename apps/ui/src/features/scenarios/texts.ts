import { defineTexts } from '../../shared';

export const useText = defineTexts('scenarios', {
  title: ['Scenarios', 'シナリオ'],
  newScenario: ['New scenario', 'シナリオを作成'],
  emptyTitle: ['No scenarios yet', 'シナリオはまだありません'],
  emptyLead: [
    'Write one to test a conversation of several turns, such as a question and its follow-up.',
    '質問とその続きのように、複数ターンの会話を評価したいときに作成します。',
  ],
  turns: ['Turns', 'ターン'],
  about: ['About this scenario', 'シナリオの情報'],
  keyHint: ['Ties the turns together, and cannot be changed.', 'ターンをまとめる識別子です。後から変更できません。'],
  keyTaken: ['Another scenario has this key.', 'このキーは別のシナリオで使われています。'],
  targetHint: [
    'What the whole conversation should achieve. The judge sees it at every turn.',
    '会話全体で達成すべきことです。すべてのターンでジャッジに伝えられます。',
  ],
  turnsLead: [
    'Played in order as one conversation, on the agent’s own earlier answers. Each turn is a case.',
    'エージェント自身の回答を引き継ぎながら、1 つの会話として順に実行します。各ターンが 1 件のケースです。',
  ],
  turnPrompt: ['Prompt of turn {{turn}}', 'ターン {{turn}} の質問'],
  turnExpected: ['Expected answer of turn {{turn}}', 'ターン {{turn}} の期待する回答'],
  optional: ['Optional', '任意'],
  addNextTurn: ['Add next turn', '次のターンを追加'],
  removeTurn: ['Remove turn {{turn}}', 'ターン {{turn}} を削除'],
  activate: ['Activate the new turns now', '追加するターンをすぐ有効にする'],
  activateHint: ['Otherwise they are drafts, which do not run.', 'オフのままだと下書きになり、実行されません。'],
  showCases: ['Show in the library', 'ケース一覧で見る'],
});
