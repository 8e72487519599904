import { defineTexts } from '../../../shared';

export const useText = defineTexts('runList', {
  title: ['Runs', 'ラン'],
  lead: ['Every evaluation, newest first.', 'これまでの評価を新しい順に表示します。'],
  newRun: ['New run', 'ラン作成'],
  search: ['Search runs', 'ランを検索'],
  status: ['Status', '状態'],
  more: ['More filters', '詳細な条件'],
  from: ['From', '開始日'],
  to: ['To', '終了日'],
  limit: ['Rows per page', '表示件数'],
  archived: ['Archived runs', 'アーカイブ済みのラン'],
  run: ['Run', 'ラン'],
  verdict: ['Verdict', '判定'],
  settings: ['Settings', '設定'],
  cost: ['Cost', '費用'],
  created: ['Started', '開始日時'],
  variants: [['{{count}} variant', '{{count}} variants'], 'バリアント {{count}} 件'],
  empty: ['No runs yet', 'ランはまだありません'],
  emptyLead: [
    'A run asks an agent every chosen case and grades the answers.',
    'ランを作成すると、選んだケースをエージェントに質問し、回答を採点します。',
  ],
});
