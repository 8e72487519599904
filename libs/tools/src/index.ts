export * from './create-tools';
export * from './tool';
