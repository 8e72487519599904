import { defineTexts } from '../../shared';

export const useText = defineTexts('help', {
  title: ['Team guide', 'チームガイド'],
  lead: [
    'How to find out whether a change made your agent better, with as little reading of answers as possible.',
    '回答を読む手間を最小限にしながら、変更でエージェントが本当に良くなったかを確かめる方法をまとめました。',
  ],
  contents: ['On this page', 'このページの内容'],
  loop: ['The loop', '評価の進め方'],
  writing: ['Writing cases', 'ケースの書き方'],
  reading: ['Reading results', '結果の読み方'],
  troubleshooting: ['Troubleshooting', 'トラブルシューティング'],
  glossary: ['Glossary', '用語集'],
});
