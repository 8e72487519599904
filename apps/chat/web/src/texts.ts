import type { Language } from '@pxchat/contracts';

const en = {
  greeting: 'How can we help?',
  lead: 'Ask in English or Japanese, in your own words.',
  conversation: 'Conversation',
  you: 'You',
  assistant: 'Assistant',
  message: 'Message',
  placeholder: 'Ask a question',
  send: 'Send',
  stop: 'Stop',
  retry: 'Try again',
  copy: 'Copy',
  copied: 'Copied',
  draft: 'Make a draft case',
  newChat: 'New chat',
  otherLanguage: '日本語',
  waiting: 'Preparing an answer…',
  stopped: 'You stopped this answer.',
  failed: 'Sorry, we could not answer that.',
  offline: 'The connection was lost. Check your network.',
  tooMany: 'That was a lot of messages at once. Please wait a minute.',
  tooLong: (over: number): string => `Too long. Characters to remove: ${over.toLocaleString('en')}`,
  caution: 'Answers come from an AI and can be wrong.',
};
export type Texts = typeof en;

const ja: Texts = {
  greeting: 'どのようなご用件ですか？',
  lead: '日本語でも英語でも、ふだんの言葉でご質問ください。',
  conversation: '会話',
  you: 'あなた',
  assistant: 'アシスタント',
  message: 'メッセージ',
  placeholder: '質問を入力',
  send: '送信',
  stop: '停止',
  retry: '再試行',
  copy: 'コピー',
  copied: 'コピーしました',
  draft: '下書きケースにする',
  newChat: '新しいチャット',
  otherLanguage: 'English',
  waiting: '回答を準備しています…',
  stopped: '回答を停止しました。',
  failed: '申し訳ありません。回答できませんでした。',
  offline: '接続が切れました。ネットワークをご確認ください。',
  tooMany: '送信回数が多すぎます。1分ほどお待ちください。',
  tooLong: (over) => `${over.toLocaleString('ja')}文字オーバーしています`,
  caution: 'AI による回答のため、誤りを含むことがあります。',
};

export const TEXTS: Record<Language, Texts> = { en, ja };

/** The address holds the choice, since a page in a frame or a web view may have no storage. */
export function firstLanguage(): Language {
  return (new URLSearchParams(location.search).get('lang') ?? navigator.language).startsWith('ja') ? 'ja' : 'en';
}

export function rememberLanguage(language: Language): void {
  const url = new URL(location.href);
  url.searchParams.set('lang', language);
  history.replaceState(null, '', url);
}
