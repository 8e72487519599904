/**
 * pass^1, pass^2, …: the chance that k samples of a case all pass, C(passed, k) ÷ C(samples, k), averaged over the
 * cases. It goes as far as the case with the fewest samples allows.
 */
export function passPowK(cases: readonly { passed: number; samples: number }[]): number[] {
  if (cases.length === 0) return [];
  const depth = cases.reduce((fewest, { samples }) => Math.min(fewest, samples), Infinity);
  const totals = new Array<number>(depth).fill(0);
  for (const { passed, samples } of cases) {
    let chance = 1;
    for (let k = 0; k < Math.min(depth, passed); k++) {
      chance *= (passed - k) / (samples - k);
      totals[k] = (totals[k] ?? 0) + chance;
    }
  }
  return totals.map((total) => total / cases.length);
}
