export { agreement } from './agreement';
export { baselineVariantFor, releaseGate } from './gate';
export { compare } from './compare';
export { summarise } from './summarise';
export { type RunVariant } from './tally';
