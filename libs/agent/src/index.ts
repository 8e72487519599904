export { type AgentOptions, createAgent } from './create-agent';
export { publicAnswer } from './public-answer';
export type { Agent, Question } from './types';
