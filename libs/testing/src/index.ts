export * from './cli';
export * from './browser';
export * from './model-server/server';
export { type ChatRequest, messageText } from './model-server/wire';
export * from './serve';
export * from './postgres';
export * from './rest';
export * from './stack';
export * from './waiting';
