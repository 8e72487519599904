import { defineTexts } from '../../shared';

export const useText = defineTexts('chat-draft', {
  title: ['Draft case from a chat', 'チャットから下書きケースを作成'],
  lead: [
    'The draft does not run until you activate it. The agent’s answer is kept beside it, not as its reference.',
    '下書きは有効にするまで実行されません。エージェントの回答は、期待値ではなく参考情報として保存されます。',
  ],
  question: ['Question', '質問'],
  answer: ['The agent’s answer', 'エージェントの回答'],
  suite: ['Suite', 'スイート'],
  expected: ['Expected answer (optional)', '期待値（任意）'],
  withEarlier: [
    ['Keep the earlier turn too, as a scenario', 'Keep the {{count}} earlier turns too, as a scenario'],
    'それまでの {{count}} ターンも含めて、シナリオにする',
  ],
  save: ['Save as a draft', '下書きとして保存'],
  saved: ['The draft case is saved.', '下書きケースを保存しました。'],
  noTurn: ['There is no chat turn in this link', 'このリンクにはチャットのターンがありません'],
  noTurnLead: [
    'Open the chat from here, and choose “Make a draft case” under an answer.',
    'ここからチャットを開き、回答の下の「下書きケースにする」を選んでください。',
  ],
  openChat: ['Open the chat', 'チャットを開く'],
  noSuite: [
    'There is no suite yet. Create one in another tab, then come back.',
    'スイートがまだありません。別のタブで作成してから、このページに戻ってください。',
  ],
  chat: ['Chat', 'チャット'],
  noChat: ['This workspace has no chat address', 'チャットのアドレスが設定されていません'],
  noChatLead: [
    'Start the chat with “pxeval chat”, and set PXCHAT_CHAT_URL on this server to its address.',
    '「pxeval chat」でチャットを起動し、そのアドレスをこのサーバーの PXCHAT_CHAT_URL に設定してください。',
  ],
});
