import { defineTexts } from '../../shared';

export const useText = defineTexts('import', {
  title: ['Import cases', 'ケースをインポート'],
  lead: [
    'You see what would change before anything is saved. Importing a file again updates its cases.',
    '保存する前に変更内容を確認できます。同じファイルをもう一度取り込むと、ケースが更新されます。',
  ],
  suites: ['Suites', 'スイート'],
  drop: ['Drop a file here, or click to choose one', 'ここにファイルをドロップするか、クリックして選択'],
  formats: [
    'Excel, CSV, TSV, JSON, JSONL or YAML, up to {{megabytes}} MB. promptfoo test files work too.',
    'Excel、CSV、TSV、JSON、JSONL、YAML（{{megabytes}} MB まで）。promptfoo のテストファイルも使えます。',
  ],
  file: ['File', 'ファイル'],
  tooLarge: [
    '“{{name}}” is larger than {{megabytes}} MB. Split it into smaller files.',
    '「{{name}}」は {{megabytes}} MB を超えています。ファイルを分割してください。',
  ],
  otherFile: ['Choose again', '選び直す'],
  exampleTitle: ['What a sheet looks like', 'シートの例'],
  exampleLead: [
    'Only the question is needed. Common English and Japanese headings are recognised, and you can assign the rest.',
    '必須なのは質問の列だけです。よく使われる日本語・英語の見出しは自動で認識し、それ以外は次の画面で指定できます。',
  ],
  exampleHeader: ['id|question|answer|tags', 'ID|質問|回答|タグ'],
  exampleFirst: [
    '001|When is my bill due?|On the 25th of each month.|billing',
    '001|支払期限はいつですか？|毎月 25 日です。|請求',
  ],
  exampleSecond: ['002|How do I change my plan?||plans, contract', '002|プランを変更するには？||プラン, 契約'],

  suiteName: ['Name of the new suite', '新しいスイートの名前'],
  suiteSlug: ['Its slug will be “{{slug}}”.', 'スラッグは「{{slug}}」になります。'],
  suiteExists: [
    'The suite “{{slug}}” exists already. The cases will go into it.',
    'スイート「{{slug}}」はすでにあります。そのスイートに取り込みます。',
  ],
  nameSuite: ['Give the new suite a name with a letter or digit.', '文字か数字を含むスイート名を入力してください。'],
  sheet: ['Sheet', 'シート'],
  chooseSheet: ['Several sheets hold cases. Choose one.', 'ケースを含むシートが複数あります。1 つ選んでください。'],
  encoding: ['Encoding', '文字コード'],
  guessedEncoding: [
    'The file is not UTF-8. If the preview is garbled, choose another encoding.',
    'UTF-8 ではないファイルです。プレビューが文字化けする場合は、別の文字コードを選んでください。',
  ],
  undecodable: [
    'The file cannot be read in this encoding. Choose another.',
    'この文字コードでは読み込めません。別の文字コードを選んでください。',
  ],
  sync: ['Disable cases that the file lacks', 'ファイルにないケースを無効にする'],
  syncHint: [
    'Makes the suite follow the file. Nothing is deleted.',
    'スイートの内容をファイルに合わせます。削除はされません。',
  ],

  columns: ['Columns', '列の対応'],
  columnsLead: ['Check what each column is used for.', '各列をどの項目として取り込むか確認してください。'],
  column: ['Column', '列'],
  sample: ['First value', '最初の値'],
  use: ['Used as', '取り込み先'],
  useOf: ['Use of the column {{column}}', '列「{{column}}」の取り込み先'],
  asMetadata: ['Keep as metadata', 'メタデータとして保持'],
  noPrompt: [
    'No column was recognised as the prompt. Choose “Prompt” for the one that holds the questions.',
    '質問の列を認識できませんでした。質問が入っている列の取り込み先を「質問」にしてください。',
  ],
  competing: [
    'The columns {{columns}} all stand for “{{field}}”. Keep one, and choose another use for the rest.',
    '列（{{columns}}）がどれも「{{field}}」に当たります。1 つだけ残し、他は別の取り込み先にしてください。',
  ],
  templateMore: ['Build the prompt from several columns', '複数の列から質問を組み立てる'],
  template: ['Template', 'テンプレート'],
  templateHint: [
    'Filled in once, at import. Click a column to insert it.',
    'インポート時に一度だけ展開されます。列名をクリックすると挿入できます。',
  ],

  preview: ['Preview', 'プレビュー'],
  firstRows: ['The first {{shown}} of {{count, number}} cases.', '{{count, number}} 件のうち先頭の {{shown}} 件です。'],
  added: ['New', '追加'],
  changed: ['Changed', '更新'],
  unchanged: ['Unchanged', '変更なし'],
  missing: ['Not in the file', 'ファイルにないケース'],
  scenarios: ['Scenarios', 'シナリオ'],
  disabledNote: ['{{count, number}} will be disabled', '{{count, number}} 件を無効にします'],
  keptNote: ['Left as they are', 'そのまま残します'],
  row: ['Row', '行'],
  change: ['Change', '変更'],
  whichCases: ['Which cases change or are missing', '更新されるケースとファイルにないケース'],
  andMore: ['and {{count, number}} more', 'ほか {{count, number}} 件'],
  warnings: ['Read, but without effect', '取り込まれない内容'],
  fixRows: [
    'Correct the file and choose it again, or change how its columns are used.',
    'ファイルを修正して選び直すか、列の対応を変更してください。',
  ],
  submit: [['Import {{count}} case', 'Import {{count, number}} cases'], '{{count, number}} 件をインポート'],
  submitWaiting: ['Import', 'インポート'],
  done: [
    'Imported: {{added, number}} new, {{changed, number}} changed, {{disabled, number}} disabled',
    'インポートしました（追加 {{added, number}} 件、更新 {{changed, number}} 件、無効化 {{disabled, number}} 件）',
  ],
});
