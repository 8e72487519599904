import { sumBy } from 'es-toolkit';

/** Cohen's kappa of two raters' labels. It is null with no items, or where both always give one and the same label. */
export function cohensKappa<Label>(ratings: readonly (readonly [Label, Label])[]): number | null {
  const byFirst = new Map<Label, number>();
  const bySecond = new Map<Label, number>();
  let agreed = 0;
  for (const [first, second] of ratings) {
    byFirst.set(first, (byFirst.get(first) ?? 0) + 1);
    bySecond.set(second, (bySecond.get(second) ?? 0) + 1);
    if (first === second) agreed++;
  }
  // Both agreements are scaled by n², so that they stay whole numbers.
  const n = ratings.length;
  const byChance = sumBy([...byFirst], ([label, count]) => count * (bySecond.get(label) ?? 0));
  return byChance === n * n ? null : (agreed * n - byChance) / (n * n - byChance);
}
