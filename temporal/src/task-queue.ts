export const TASK_QUEUE = 'pxchat-evals';
