import { defineTexts } from '../../shared';

export const useText = defineTexts('suites', {
  title: ['Suites', 'スイート'],
  lead: [
    'A suite holds the cases for one product or topic, with its presets, runs and baseline.',
    'スイートは、製品やテーマごとにケース・プリセット・ラン・基準ランをまとめる単位です。',
  ],
  newSuite: ['New suite', 'スイートを作成'],
  create: ['Create', '作成'],
  importNew: ['Import a file', 'ファイルから作成'],
  emptyTitle: ['No suites yet', 'スイートはまだありません'],
  emptyLead: [
    'Import a spreadsheet of questions, or create an empty suite and write its cases here.',
    '質問をまとめたスプレッドシートを取り込むか、空のスイートを作ってケースを書きましょう。',
  ],
  askEditor: [
    'Someone who can edit has to add the first one.',
    '編集できる権限のあるメンバーに作成を依頼してください。',
  ],
  name: ['Name', '名前'],
  slug: ['Slug', 'スラッグ'],
  slugHint: [
    'Names the suite in addresses and commands, and cannot be changed. Letters, digits, “-”, “_” and “.”.',
    'URL やコマンドで使う識別子で、後から変更できません。文字・数字と「-」「_」「.」が使えます。',
  ],
  description: ['Description', '説明'],
  cases: ['Cases', 'ケース'],
  activeCases: ['Active', '有効'],
  scenarios: ['Scenarios', 'シナリオ'],
  settings: ['Suite settings', 'スイート設定'],
  newRun: ['New run', 'ラン作成'],
  switchSuite: ['Switch suite', 'スイートを切り替え'],
  allSuites: ['All suites', 'スイート一覧'],
  about: ['About this suite', '基本情報'],
  pinned: ['Pinned', '固定済み'],
  gateLead: [
    'What every variant of a run must meet before you ship. A preset or a run can change these.',
    'リリース前に各バリアントが満たすべき条件です。プリセットやランごとに上書きできます。',
  ],
  minPassRate: ['Lowest pass rate', '合格率の下限'],
  maxDrop: ['Largest drop from the baseline', '基準ランからの低下の上限'],
  maxRegressions: ['Most regressions', '悪化したケース数の上限'],
  pointsUnit: ['points', 'ポイント'],
  casesUnit: ['cases', '件'],
  noLimit: ['No limit', '上限なし'],
  requireCritical: [
    'Every release-critical case must pass every sample',
    'リリース必須のケースは全サンプルで合格すること',
  ],
  notSignificantlyWorse: [
    'Must not be significantly worse than the baseline',
    '基準ランより統計的に有意に悪化していないこと',
  ],
  resetGate: ['Reset these rules', '条件を元に戻す'],
  baselineLead: ['New runs are compared with this one.', '新しいランは、このランと比較されます。'],
  noBaseline: [
    'None is pinned. Open a run that you trust and set it as the baseline.',
    'まだ固定されていません。信頼できるランを開いて、基準ランに設定してください。',
  ],
  seeRuns: ['See this suite’s runs', 'このスイートのランを見る'],
  runNumber: ['Run #{{number}}', 'ラン #{{number}}'],
  unpin: ['Unpin', '固定を解除'],
  unpinTitle: ['Unpin the baseline?', '基準ランの固定を解除しますか？'],
  unpinLead: [
    'New runs will no longer be held against it. The run itself stays.',
    '今後のランはこのランと比較されなくなります。ラン自体は残ります。',
  ],
});
