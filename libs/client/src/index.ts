export { ApiError, type ApiClient, createClient, read, upload } from './client';
export type { paths } from './schema.generated';
export { watchRun } from './watch-run';
