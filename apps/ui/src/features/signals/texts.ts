import { defineTexts } from '../../shared';

export const useText = defineTexts('signals', {
  title: ['Signals', 'シグナル'],
  lead: [
    'Cues that an agent sends to the page or app around the chat, such as “open the moving form”. Cases can check for them.',
    '「引っ越しフォームを開く」など、エージェントがチャットを表示している画面やアプリへ送る合図です。送信の有無はケースで検証できます。',
  ],
  add: ['Add signal', 'シグナルを追加'],
  edit: ['Edit “{{name}}”', '「{{name}}」を編集'],
  empty: ['No signals yet', 'シグナルはまだありません'],
  emptyLead: [
    'Add one here, tick it in an agent’s setup, then name it in a case’s expected signals.',
    'ここで追加し、エージェント設定で選択してから、ケースの「期待するシグナル」に指定します。',
  ],
  name: ['Name', '名前'],
  nameHint: [
    'Your app receives this name, such as open_moving_form. It takes no spaces and cannot be changed later.',
    'アプリが受け取る名前です（例: open_moving_form）。空白は使えず、あとから変更はできません。',
  ],
  description: ['When it is sent', '送信する条件'],
  descriptionHint: [
    'The agent reads this. Say when to send the signal, and what its payload should hold.',
    'エージェントが読む説明です。どんなときに送るか、ペイロードに何を入れるかを書きます。',
  ],
  chosenBy: ['Chosen by', '使用中のエージェント'],
  unused: ['No agent yet', '未使用'],
  active: ['Enabled', '有効'],
  added: [
    'Signal added. Tick it in an agent’s setup to use it.',
    'シグナルを追加しました。使うには、エージェント設定で選択してください。',
  ],
  disableTitle: ['Disable “{{name}}”?', '「{{name}}」を無効にしますか？'],
  disableLead: [
    '{{agents}} will stop sending it, in the chat and in new runs. Past runs do not change.',
    '{{agents}} は、チャットと今後のランでこのシグナルを送らなくなります。過去のランは変わりません。',
  ],
  disable: ['Disable', '無効にする'],
});
