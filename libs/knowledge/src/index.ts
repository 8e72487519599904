export { coverageOf } from './coverage';
export type { Corpus } from './indexing';
export { type Knowledge, openKnowledge } from './knowledge';
export { type Embed, vectorSpaceOf } from './vectors';
