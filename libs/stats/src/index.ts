export { type Cluster } from './clusters';
export { detectableChange } from './detectable';
export { bonettPrice, clusteredDifference, clusteredWilson, type Interval, wilson } from './intervals';
export { cohensKappa } from './kappa';
export { ALPHA, MIN_CHANGES } from './level';
export { mcnemar } from './mcnemar';
export { passPowK } from './pass-pow-k';
export { signFlip } from './sign-flip';
