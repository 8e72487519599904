export * from './conversations';
export * from './models';
export * from './operations';
export * from './prompt-sets';
export * from './runs';
