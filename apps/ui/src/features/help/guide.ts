import { say, type Message } from '@pxchat/contracts';

export interface Entry {
  title: Message;
  body: Message;
}

export const LOOP: Entry[] = [
  {
    title: say('Draft', '下書きする'),
    body: say(
      'Write a case in the form, or make one from a result or a chat turn. It starts as a draft, so it changes no run while you work on it.',
      'フォームでケースを書くか、結果やチャットのやり取りから作成します。最初は下書きなので、編集中にランへ影響することはありません。',
    ),
  },
  {
    title: say('Activate', '有効にする'),
    body: say(
      'Set it to Active when the question reads as a user would ask it. Only active cases run. Imported cases are active from the start.',
      '利用者が実際に聞きそうな質問になったら「有効」にします。実行されるのは有効なケースだけです。取り込んだケースは最初から有効です。',
    ),
  },
  {
    title: say('Save a preset', 'プリセットに保存する'),
    body: say(
      'A preset keeps the cases, agents, language and grading, so that every run of it can be compared with the last. It can also run on a schedule.',
      '対象のケース、エージェント、言語、採点方法をプリセットに保存すると、毎回同じ条件で比較できます。スケジュール実行もできます。',
    ),
  },
  {
    title: say('Run', '実行する'),
    body: say(
      'Start the preset from the overview. The run goes on if you close the page, and its first sentence says whether you can ship.',
      '概要ページからプリセットを実行します。ページを閉じてもランは続きます。リリースできるかどうかは、ランのページの先頭に表示されます。',
    ),
  },
  {
    title: say('Review only the exceptions', '例外だけをレビューする'),
    body: say(
      'The Review tab holds failures, errors and unscored results. Press P or F, then Ctrl+Enter. Your verdict updates the figures and the gate, and the machine’s is kept beside it.',
      '「レビュー」タブには不合格、エラー、未採点の結果だけが並びます。P か F を押し、Ctrl+Enter で保存します。あなたの判定は数値とゲートに反映され、自動判定の結果も記録に残ります。',
    ),
  },
  {
    title: say('Compare', '比較する'),
    body: say(
      'Read the regressions first, however good the total is. A higher pass rate can hide a case that used to work.',
      '全体の数値が良くても、まず悪化したケースを確認してください。合格率が上がった裏で、以前はできていた回答が崩れていることがあります。',
    ),
  },
  {
    title: say('Pin a baseline only when it is really better', '本当に良くなったときだけ基準ランにする'),
    body: say(
      'Later runs are gated against the baseline. If you pin every run that is nearly as good, small drops add up and no gate ever sees them.',
      '以後のランは基準ランと比べて判定されます。「ほぼ同じ」ランで毎回更新すると、小さな低下が積み重なってもゲートでは気付けません。',
    ),
  },
];

export const WRITING: Entry[] = [
  {
    title: say('Use real users’ questions', '実際の利用者の質問を使う'),
    body: say(
      'Take them from chat logs and support tickets, typos and vagueness included. Remove personal data first.',
      'チャットのログや問い合わせから、誤字やあいまいな言い方もそのまま使います。個人情報は事前に取り除いてください。',
    ),
  },
  {
    title: say('Breadth before depth', '深さより先に広さ'),
    body: say(
      'One case for each of fifty topics finds more than fifty cases on one. Tag each case, and the overview shows which topics are thin.',
      '1 つの話題に 50 件より、50 の話題に 1 件ずつのほうが多くの問題が見つかります。タグを付けておくと、手薄な話題が概要ページで分かります。',
    ),
  },
  {
    title: say('A case for every wrong answer', '誤答を見つけたら必ずケースにする'),
    body: say(
      'When someone reports a wrong answer, add it before you fix it. Mark it release-critical if it must never come back.',
      '誤答の報告を受けたら、直す前にケースとして追加します。再発が許されないものは「リリース必須」にしてください。',
    ),
  },
  {
    title: say('An expected answer only where one is worth pinning', '期待する回答は、固定する価値があるときだけ'),
    body: say(
      'Give one for prices, dates and rules. Where many answers are good, leave it empty and say in the grading notes what matters. The agent never sees either.',
      '料金、期日、規約など、正解が決まっているものに書きます。良い回答が何通りもある場合は空欄にして、重視する点を採点メモに書きます。どちらもエージェントには渡りません。',
    ),
  },
];

export const READING: Entry[] = [
  {
    title: say('An error is not a wrong answer', 'エラーは誤答ではありません'),
    body: say(
      'Error means the agent gave no answer, and Unscored that the judge gave no verdict. Neither counts as a pass, and either keeps the gate from passing. Retry them from the run’s page.',
      '「エラー」はエージェントが回答しなかったこと、「未採点」はジャッジが判定できなかったことを表します。どちらも合格には数えず、残っている間はゲートを通過しません。ランのページから再試行できます。',
    ),
  },
  {
    title: say('Look at the interval', '信頼区間を見る'),
    body: say(
      '18 passes in 20 is 90%, but the true rate may lie anywhere from 70% to 97%. More cases narrow the interval; more samples of the same cases narrow it far less.',
      '20 件中 18 件の合格は 90% ですが、本当の合格率は 70%〜97% のどこかです。区間を狭めるにはケースを増やします。同じケースのサンプル数を増やしても、あまり狭まりません。',
    ),
  },
  {
    title: say('Inconclusive does not mean equal', '「判断できない」は「同じ」ではありません'),
    body: say(
      'It means that these cases cannot tell. Fewer than six changed cases never decide, and the comparison says how large a change your suite could detect.',
      '今あるケースでは差を見分けられない、という意味です。変化したケースが 6 件未満では結論は出ません。どの程度の変化なら検出できるかは、比較のページに表示されます。',
    ),
  },
  {
    title: say('Check the judge now and then', 'ときどきジャッジを確かめる'),
    body: say(
      'A spot check draws results at random, passes included, and hides the judge’s verdict until you give yours. If you often disagree, sharpen the criteria and re-judge.',
      '抜き取り確認では、合格も含めて無作為に抽出し、あなたが判定するまでジャッジの判定を隠します。食い違いが多いときは、基準を見直して再採点してください。',
    ),
  },
];

export const TROUBLESHOOTING: Entry[] = [
  {
    title: say('The start is blocked', 'ランを開始できない'),
    body: say(
      'Readiness names the check that failed and what to do. Most often no default chat model or judge is set, or its key was rejected: open Settings, then Models, and test the connection. If the worker or Temporal is down, start the server again.',
      '準備状況に、失敗した項目と対処方法が表示されます。多いのは、既定のチャットモデルやジャッジが未設定の場合と、キーが拒否された場合です。「設定」の「モデル」で接続をテストしてください。ワーカーや Temporal が止まっているときは、サーバーを起動し直します。',
    ),
  },
  {
    title: say('There is a coverage warning', 'カバレッジの警告が出る'),
    body: say(
      'The knowledge base lacks some files of the data sources, so search cannot find them. Uploading a ZIP does not index it: index it under Data sources. The run still starts, unless it asks for strict coverage.',
      'データソースの一部がナレッジベースに入っておらず、検索で見つからない状態です。ZIP をアップロードしただけではインデックスは更新されないため、「データソース」でインデックスを作成してください。厳密なカバレッジを求める設定でなければ、ランは開始できます。',
    ),
  },
  {
    title: say('A case does not run', 'ケースが実行されない'),
    body: say(
      'Check that it is Active, not Draft or Disabled. Then check the preset: one that lists its cases does not pick up new ones, and one that filters needs the tag. A run freezes its cases when it starts.',
      '状態が「下書き」や「無効」でなく「有効」になっているか確認してください。次にプリセットを確認します。ケースを個別に指定したプリセットには新しいケースは入らず、条件で指定したものはタグの一致が必要です。また、ランの対象は開始時点で固定されます。',
    ),
  },
  {
    title: say('Imported statuses look odd', '取り込んだステータスがおかしい'),
    body: say(
      'A sheet’s own status column (such as “OK” or “to fix”) is kept as the source status. You can filter by it, but it never decides whether a case runs. Only a column named workflowStatus does.',
      'シートにあるステータス列（「OK」「要修正」など）は、取り込み元のステータスとして保存されます。絞り込みには使えますが、実行するかどうかには影響しません。それを決めるのは workflowStatus という名前の列だけです。',
    ),
  },
  {
    title: say('A run paused by itself', 'ランが自動で一時停止した'),
    body: say(
      'It reached its spending cap, or the provider’s quota ran out, rejected the key or stayed down. The page says which. Mend the cause and resume: no stored answer is asked for again.',
      '費用の上限に達したか、プロバイダーの利用枠切れ、キーの拒否、障害の継続が原因です。理由はランのページに表示されます。解消してから再開してください。保存済みの回答を聞き直すことはありません。',
    ),
  },
  {
    title: say('Two runs are not comparable', '2 つのランを比較できない'),
    body: say(
      'They differ in language, mode or grader. For the grader, re-judge one with the other’s settings, which calls no agent. Otherwise run both the same way.',
      '言語、モード、採点の設定のいずれかが異なります。採点の違いなら、一方を同じ設定で再採点してください（エージェントは呼び出しません）。それ以外は、同じ条件で実行し直します。',
    ),
  },
];
