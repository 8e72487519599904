import { sumBy } from 'es-toolkit';

/** Cases that move together. `total` is the sum of their values: pass rates, or differences of pass rates. */
export interface Cluster {
  size: number;
  total: number;
}

export function caseCount(clusters: readonly Cluster[]): number {
  return sumBy(clusters, ({ size }) => size);
}

/** The mean value per case. */
export function meanOf(clusters: readonly Cluster[]): number {
  return sumBy(clusters, ({ total }) => total) / caseCount(clusters);
}

/** Σm² ÷ Σm: the size of the cluster that the average case is in. */
export function typicalSize(clusters: readonly Cluster[]): number {
  return sumBy(clusters, ({ size }) => size ** 2) / caseCount(clusters);
}
