export * from './indexing';
export * from './run';
export * from './schedule';
export * from './webhook';
