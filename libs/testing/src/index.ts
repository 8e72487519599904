export * from './model-server/server';
export { type ChatRequest, messageText } from './model-server/wire';
export * from './serve';
