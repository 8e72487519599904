export { type AgentOptions, createAgent } from './create-agent';
export type { Agent, Question } from './types';
