export { acquireLock } from './file-lock';
export { type SourcesOptions, readSourcesOptions } from './options';
export { folderPath, isWithin } from './paths';
export { type Sources, openSources } from './sources';
