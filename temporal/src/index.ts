export type * from './activities';
export * from './indexing';
export { Orchestrator } from './orchestrator';
export { TASK_QUEUE } from './task-queue';
