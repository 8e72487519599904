export type * from './activities';
export { Orchestrator } from './orchestrator';
export { TASK_QUEUE } from './task-queue';
