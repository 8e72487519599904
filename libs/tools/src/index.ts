export * from './create-tools';
export * from './query/validate';
export * from './tool';
