export { acquireLock } from './file-lock';
export { folderPath, isWithin } from './paths';
export { type Sources, openSources } from './sources';
