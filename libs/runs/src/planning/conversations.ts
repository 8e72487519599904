import { LIMITS, type Manifest, Refusal, say, type Selection } from '@pxchat/contracts';
import type { CaseOutline, Store } from '@pxchat/store';
import { selectedKeys } from './selection';

/** What decides which questions a run asks, and how often. */
export interface Scope extends Pick<Manifest, 'mode'> {
  suiteId: string;
  selection: Selection;
  /** Variants × samples. */
  repeats: number;
}

export interface PlannedTurn extends CaseOutline {
  /** An earlier turn that was not selected. */
  isContext: boolean;
}

/** A run's cases without their text, which a large suite has too much of to hold at once. */
export interface Outline {
  conversations: PlannedTurn[][];
  /** The questions of one variant and sample, and how many of them are graded. */
  size: { asked: number; graded: number };
  criticalLeftOut: string[];
}

/**
 * Arranges the selected cases into conversations, in the suite's order. In `scenario` mode a scenario is
 * played up to its last selected turn, and the other turns before that are context.
 */
export async function outlineRun(store: Store, { suiteId, selection, mode, repeats }: Scope): Promise<Outline> {
  const selected = await selectedKeys(store, suiteId, selection);
  const active = (await store.cases.outline(suiteId)).map((one) =>
    Object.assign(one, { isContext: !selected.has(one.caseKey) }),
  );
  const conversations = [...Map.groupBy(active, (one) => (mode === 'scenario' && one.scenarioKey) || one).values()]
    .map((turns) => turns.sort((a, b) => (a.scenarioTurn ?? 0) - (b.scenarioTurn ?? 0)))
    .map((turns) => turns.slice(0, turns.findLastIndex(({ isContext }) => !isContext) + 1))
    .filter((turns) => turns.length > 0);
  const asked = conversations.reduce((sum, turns) => sum + turns.length, 0);
  refuseSize(asked * repeats, selected.size);
  const leftOut = active.filter(({ isContext }) => isContext);
  return {
    conversations,
    size: { asked, graded: active.length - leftOut.length },
    criticalLeftOut: leftOut.filter(({ isReleaseCritical }) => isReleaseCritical).map(({ caseKey }) => caseKey),
  };
}

function refuseSize(results: number, selected: number): void {
  if (results > LIMITS.resultsPerRun) {
    throw new Refusal(
      'invalid',
      say(
        `This run would have ${results} results, and the limit is ${LIMITS.resultsPerRun}. Select fewer cases, variants or samples.`,
        `結果が ${results} 件になり、上限の ${LIMITS.resultsPerRun} 件を超えます。ケース、バリアント、サンプル数を減らしてください。`,
      ),
    );
  }
  if (results > 0) return;
  throw new Refusal(
    'invalid',
    selected === 0
      ? say('The selection holds no cases.', '選択に該当するケースがありません。')
      : say(
          `None of the ${selected} selected cases is active. Only active cases run.`,
          `選択した ${selected} 件に有効なケースがありません。実行されるのは有効なケースだけです。`,
        ),
  );
}
