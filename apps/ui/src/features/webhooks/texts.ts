import { defineTexts } from '../../shared';

export const useText = defineTexts('webhooks', {
  title: ['Webhooks', 'Webhook'],
  lead: [
    'Tell Slack, or a service of your own, when a run finishes, pauses or is blocked.',
    'ランの完了・一時停止・開始できなかったことを、Slack や自社のサービスに通知します。',
  ],
  add: ['Add webhook', 'Webhook を追加'],
  emptyTitle: ['No webhooks yet', 'Webhook はまだありません'],
  emptyLead: [
    'Paste the address of a Slack incoming webhook, and hear about scheduled runs without opening this page.',
    'Slack の Incoming Webhook の URL を登録すると、この画面を開かなくても定期ランの結果が届きます。',
  ],
  name: ['Name', '名前'],
  url: ['Address', '通知先の URL'],
  urlHint: [
    'Stored encrypted. Only its host is shown again.',
    '暗号化して保存され、以後はホスト名だけが表示されます。',
  ],
  events: ['Call it when a run', '通知するタイミング'],
  'event.finished': ['Finishes', '完了したとき'],
  'event.paused': ['Pauses', '一時停止したとき'],
  'event.blocked': ['Is blocked', '開始できなかったとき'],
  everySuite: ['Every suite', 'すべてのスイート'],
  language: ['Language of the message', '通知の言語'],
  lastDelivery: ['Last call', '直近の送信'],
  never: ['Not called yet', '未送信'],
  'delivery.pending': ['Sending', '送信中'],
  'delivery.delivered': ['Delivered', '送信済み'],
  'delivery.failed': ['Failed', '失敗'],
  test: ['Send a test', 'テスト送信'],
  secret: ['Signing secret', '署名シークレット'],
  secretTitle: ['Signing secret of “{{name}}”', '「{{name}}」の署名シークレット'],
  secretLead: [
    'It is shown only this once. A service of your own can verify each call with it (Standard Webhooks). Slack does not need it.',
    '表示されるのは今回だけです。自社のサービスで署名（Standard Webhooks 形式）を検証するときに使います。Slack では不要です。',
  ],
  deleteLead: ['Its address and secret are forgotten.', 'URL とシークレットも破棄されます。'],
});
