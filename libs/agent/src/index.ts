export { type AgentOptions, createAgent } from './create-agent';
export { preloadAgent } from './pi-agent';
export { publicTurn } from './turn';
export type { Agent, Question } from './types';
