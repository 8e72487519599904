import { say } from '@pxchat/contracts';
import type { Entry } from './guide';

const TERMS: [term: [en: string, ja: string], en: string, ja: string][] = [
  [
    ['Suite', 'スイート'],
    'Holds cases, scenarios, presets, runs and one baseline.',
    'ケース、シナリオ、プリセット、ラン、基準ランをまとめる単位です。',
  ],
  [
    ['Case', 'ケース'],
    'One question, with an optional expected answer, notes and checks.',
    '1 つの質問です。期待する回答、採点メモ、チェックを付けられます。',
  ],
  [
    ['Scenario', 'シナリオ'],
    'Cases that are asked in order in one conversation, towards a shared target.',
    '共通の目標に向けて、1 つの会話の中で順に質問するケースの集まりです。',
  ],
  [
    ['Release-critical', 'リリース必須'],
    'A case that must pass every sample for the gate to pass.',
    'すべてのサンプルで合格しないとゲートを通過できないケースです。',
  ],
  [
    ['Prompt set', 'プロンプトセット'],
    'A simple suite for one agent: prompts and optional expectations, graded for accuracy.',
    '1 つのエージェント向けの簡易なスイートです。プロンプトと任意の期待値だけを持ち、正確性で採点します。',
  ],
  [
    ['Agent setup', 'エージェント設定'],
    'A system prompt, tools, signals and a model. Each save is a version, and a branch tries a change before it is merged.',
    'システムプロンプト、ツール、シグナル、モデルの組み合わせです。保存のたびにバージョンが残り、ブランチで変更を試してからマージできます。',
  ],
  [
    ['Model', 'モデル'],
    'How to reach a provider’s model, with its parameters and prices.',
    'プロバイダーのモデルへの接続先と、パラメーター、料金の設定です。',
  ],
  [
    ['Offline model', 'オフラインモデル'],
    'Built in, for trying the product with no key. It only quotes the best passage it finds.',
    'キーなしで試せる内蔵モデルです。検索で見つけた文章を引用するだけです。',
  ],
  [
    ['Signal', 'シグナル'],
    'A named event that the agent sends to the chat page, such as a hand-off to a person.',
    'エージェントがチャット画面に送る名前付きのイベントです。有人対応への切り替えなどに使います。',
  ],
  [
    ['Data sources', 'データソース'],
    'The files that the agent’s tools read. The knowledge base is their search index.',
    'エージェントのツールが読むファイルです。その検索用インデックスがナレッジベースです。',
  ],
  [
    ['Run', 'ラン'],
    'Cases × variants × samples, asked and graded under frozen settings.',
    'ケース × バリアント × サンプルを、固定した設定で質問し採点する 1 回の評価です。',
  ],
  [
    ['Variant', 'バリアント'],
    'An agent with a model. Several in one run make an A/B test.',
    'エージェントとモデルの組み合わせです。1 つのランに複数入れると A/B テストになります。',
  ],
  [
    ['Sample', 'サンプル'],
    'One asking of a case. Several show whether it passes every time or is flaky.',
    'ケースへの 1 回の質問です。複数回にすると、毎回合格するのか不安定なのかが分かります。',
  ],
  [
    ['Preset', 'プリセット'],
    'Saved settings for a run, which can have schedules.',
    '保存したランの設定です。スケジュールを付けられます。',
  ],
  [
    ['Readiness', '準備状況'],
    'The checks before a run: models, databases, Temporal and a worker.',
    'ランの前に行う、モデル、データベース、Temporal、ワーカーの確認です。',
  ],
  [['Judge', 'ジャッジ'], 'The model that grades answers.', '回答を採点するモデルです。'],
  [
    ['Criteria', '基準'],
    'What the scores 1 to 5 mean on each axis, and the least that passes.',
    '評価軸ごとの 1〜5 点の意味と、合格に必要な点数です。',
  ],
  [
    ['Pass rate', '合格率'],
    'Passed ÷ planned. Errors and unscored results stay in the denominator.',
    '合格数 ÷ 予定数です。エラーや未採点の結果も分母に含みます。',
  ],
  [
    ['Release gate', 'リリースゲート'],
    'The conditions for shipping. By default: a pass rate of 90%, every release-critical case, no drop of more than 3 points from the baseline, and not significantly worse.',
    'リリースの条件です。既定では、合格率 90% 以上、リリース必須のケースがすべて合格、基準ランからの低下が 3 ポイント以内で有意な悪化がないことです。',
  ],
  [
    ['Baseline', '基準ラン'],
    'The pinned run that later ones are held against: the preset’s, else the suite’s.',
    '以後のランの比較相手として固定したランです。プリセットの基準ランがあればそれを、なければスイートのものを使います。',
  ],
  [
    ['Exception queue', '例外レビューキュー'],
    'The results that need a person: failures, errors, unscored results, and those where judge and gates disagree.',
    '人の確認が必要な結果の一覧です。不合格、エラー、未採点と、ジャッジと他の条件で判定が分かれたものが入ります。',
  ],
];

export const GLOSSARY: Entry[] = TERMS.map(([term, en, ja]) => ({ title: say(...term), body: say(en, ja) }));
