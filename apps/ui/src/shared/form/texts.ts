import { defineTexts } from '../i18n';

export const useText = defineTexts('form', {
  required: ['Fill in this field.', '入力してください。'],
  chooseOne: ['Choose at least one.', '1 つ以上指定してください。'],
  number: ['Enter a number.', '数値を入力してください。'],
  wholeNumber: ['Enter a whole number.', '整数を入力してください。'],
  percent: ['Enter a number from 0 to 100.', '0〜100 の数値を入力してください。'],
  atLeast: ['Enter {{limit, number}} or more.', '{{limit, number}} 以上の値を入力してください。'],
  above: ['Enter more than {{limit, number}}.', '{{limit, number}} より大きい値を入力してください。'],
  atMost: ['Enter {{limit, number}} or less.', '{{limit, number}} 以下の値を入力してください。'],
  tooLong: ['Use at most {{limit, number}} characters.', '{{limit, number}} 文字以内で入力してください。'],
  tooMany: ['Use at most {{limit, number}}.', '{{limit, number}} 個以内にしてください。'],
  url: [
    'Enter an address that starts with https:// or http://.',
    'https:// または http:// で始まる URL を入力してください。',
  ],
  json: ['Write a JSON object, such as {"a": 1}.', '{"a": 1} のような JSON オブジェクトを入力してください。'],
  invalid: ['This value is not valid.', 'この値は使えません。形式を確認してください。'],
  notAllowed: ['Not open to your role', '権限がありません'],
  askAdmin: ['An admin can change your role.', '必要な場合は、管理者に権限の変更を依頼してください。'],
  toOverview: ['Go to the overview', '概要へ戻る'],
  copy: ['Copy', 'コピー'],
  copied: ['Copied', 'コピー済み'],
  done: ['Done', '完了'],
  unsaved: ['Unsaved changes', '未保存の変更があります'],
});
