import { type Comparison, type Message, say } from '@pxchat/contracts';
import { MIN_CHANGES } from '@pxchat/stats';
import { counted, joinSentences, points, pText, signed } from './wording';

type Figures = Omit<Comparison, 'sentence'>;

export interface Gaps {
  /** Pairs in which a verdict is missing. */
  pairs: number;
  couldChangeVerdict: boolean;
}

/** The verdict in plain words: what was found, the figures behind it, and what this many cases could have found. */
export function sentenceFor(figures: Figures, obstacle: Message | null, gaps: Gaps): Message {
  if (obstacle) return joinSentences(say('Not comparable.', '比較できません。'), obstacle);
  if (figures.pairs === 0) {
    return say(
      'Inconclusive: the two sides have no case with the same content.',
      '判断できません。内容が同じケースが1件もありません。',
    );
  }
  return joinSentences(finding(figures, gaps), evidence(figures, gaps), sensitivity(figures));
}

function finding({ verdict, pValue }: Figures, gaps: Gaps): Message {
  const p = pText(pValue);
  if (verdict === 'better') return say(`The candidate is better (${p}).`, `改善しています（${p}）。`);
  if (verdict === 'worse') return say(`The candidate is worse (${p}).`, `悪化しています（${p}）。`);
  if (gaps.couldChangeVerdict) {
    return say(
      `Inconclusive: verdicts are missing in ${counted(gaps.pairs, 'case')}, and they could change the answer.`,
      `判断できません。${gaps.pairs}件のケースに判定がなく、その結果しだいで結論が変わります。`,
    );
  }
  return say(
    `Inconclusive: no difference beyond what chance would give (${p}).`,
    `判断できません。偶然の範囲を超える差は見られません（${p}）。`,
  );
}

function evidence({ pairs, improvements, regressions, passRateDelta, interval }: Figures, gaps: Gaps): Message {
  const delta = signed(passRateDelta);
  const ends = interval.map(signed);
  const caveat =
    gaps.pairs === 0
      ? say('', '')
      : say(', counting results with no verdict as not passed', '判定のない結果を合格に数えない場合、');
  return say(
    `Of ${counted(pairs, 'paired case')}, ${improvements.length} improved and ${regressions.length} regressed; ` +
      `the pass rate moved by ${delta} points (95% interval ${ends.join(' to ')})${caveat.en}.`,
    `対応する${pairs}件のケースのうち、改善は${improvements.length}件、悪化は${regressions.length}件です。` +
      `${caveat.ja}合格率の差は${delta}ポイント（95%信頼区間 ${ends.join('〜')}）です。`,
  );
}

function sensitivity({ verdict, detectableDelta, improvements, regressions }: Figures): Message {
  if (detectableDelta === null) {
    return say(
      `This is too few to detect a change of any size: it takes at least ${MIN_CHANGES} changed cases or scenarios.`,
      `この件数では、どれほど大きな変化も検出できません。結論には、変化したケースまたはシナリオが${MIN_CHANGES}件以上必要です。`,
    );
  }
  const size = points(detectableDelta, 0);
  const tooFewChanged = verdict === 'inconclusive' && improvements.length + regressions.length < MIN_CHANGES;
  return joinSentences(
    say(
      `This many cases can reliably detect a change of about ${size.en}.`,
      `この件数で安定して検出できるのは、約${size.ja}以上の変化です。`,
    ),
    tooFewChanged
      ? say(
          `Fewer than ${MIN_CHANGES} changed cases never decide.`,
          `変化したケースが${MIN_CHANGES}件未満では、結論は出ません。`,
        )
      : null,
  );
}
