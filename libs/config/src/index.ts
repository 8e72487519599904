export * from './config';
export * from './logger';
export * from './process';
export * from './secrets';
export * from './disk';
export * from './ports';
