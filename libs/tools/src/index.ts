export * from './tool';
