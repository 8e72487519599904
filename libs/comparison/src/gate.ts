import { type Gate, type GateCondition, type GateVerdict, type RunFigures, say } from '@pxchat/contracts';
import { type BaselineCheck, checkBaseline, unchecked } from './baseline-conditions';
import {
  completeCondition,
  type Condition,
  criticalCondition,
  leftOutCondition,
  passRateCondition,
} from './run-conditions';
import {
  type CaseTally,
  countOutcomes,
  resultsOf,
  reviewedOutcome,
  type RunVariant,
  tallyCases,
  variantOf,
} from './tally';

const SEVERITY: Record<GateVerdict, number> = { fail: 2, inconclusive: 1, pass: 0 };

/** The variant of a baseline that a variant is held against: the one with its label, else the only one. */
export function baselineVariantFor(baseline: RunFigures, label: string): number | null {
  return indexOfLabel(baseline, label) ?? (baseline.manifest.variants.length === 1 ? 0 : null);
}

/**
 * Whether the run may ship, by its manifest's rules and with reviews counted. A condition fails only if it would
 * however the missing verdicts fell, so a `fail` can be trusted while the run is still going.
 */
export function releaseGate(figures: RunFigures, baseline: RunFigures | null): Gate {
  const { variants, gate: rules, baselineVariant, criticalLeftOut } = figures.manifest;
  // A run's only variant is gated even if it is named as the baseline: otherwise nothing would be.
  const reference = variants.length > 1 ? indexOfLabel(figures, baselineVariant) : null;
  const checksBaseline = rules.maxDrop !== null || rules.notSignificantlyWorse || rules.maxRegressions !== null;
  const conditions: GateCondition[] = [];
  const used: Gate['baseline'] = [];

  for (const [variant, { label }] of variants.entries()) {
    const side = { figures, variant };
    const results = resultsOf(side);
    const counts = countOutcomes(results, reviewedOutcome);
    const checked: (Condition | null)[] = [completeCondition(counts)];
    if (variant !== reference) {
      const cases = tallyCases(results, reviewedOutcome);
      checked.unshift(
        passRateCondition(counts, rules.minPassRate),
        rules.requireCritical ? criticalCondition(cases) : null,
      );
      if (checksBaseline) {
        const check =
          reference === null
            ? checkOtherRun(baseline, side, cases)
            : checkBaseline({ figures, variant: reference }, side, cases);
        checked.push(...check.conditions);
        if (check.used) used.push(check.used);
      }
    }
    conditions.push(...checked.filter((one) => one !== null).map((one) => about(one, label, variants.length > 1)));
  }

  conditions.sort((a, b) => SEVERITY[b.verdict] - SEVERITY[a.verdict]);
  const verdict = conditions[0]?.verdict ?? 'inconclusive';
  const decisive = conditions.filter((one) => verdict === 'pass' || one.verdict !== 'pass');
  const notes = criticalLeftOut.length === 0 ? [] : [{ ...leftOutCondition(criticalLeftOut), variant: null }];
  return {
    verdict,
    reasons: [...decisive, ...notes].map(({ message }) => message.en),
    conditions: [...conditions, ...notes],
    baseline: used,
  };
}

function checkOtherRun(baseline: RunFigures | null, side: RunVariant, cases: readonly CaseTally[]): BaselineCheck {
  if (baseline === null) {
    const { baselineRunId } = side.figures.manifest;
    if (baselineRunId === null) {
      return unchecked('pass', 'There is no baseline to compare with.', '比較する基準ランはありません。');
    }
    return unchecked(
      'inconclusive',
      `The baseline, run ${baselineRunId}, is not available.`,
      `基準ラン ${baselineRunId} を参照できません。`,
    );
  }
  const { label } = variantOf(side);
  const variant = baselineVariantFor(baseline, label);
  if (variant !== null) return checkBaseline({ figures: baseline, variant }, side, cases);
  return unchecked(
    'inconclusive',
    `None of the baseline’s variants is labelled "${label}". Choose a baseline with that variant, or with only one.`,
    `基準ランに「${label}」というバリアントがありません。このバリアントを含むか、バリアントが1つだけの基準ランを選んでください。`,
  );
}

function indexOfLabel({ manifest }: RunFigures, label: string | null): number | null {
  const index = manifest.variants.findIndex((variant) => variant.label === label);
  return index === -1 ? null : index;
}

function about({ name, verdict, message }: Condition, label: string, isOneOfSeveral: boolean): GateCondition {
  const labelled = isOneOfSeveral ? say(`${label}: ${message.en}`, `${label}：${message.ja}`) : message;
  return { name, variant: label, verdict, message: labelled };
}
