import { Workspace } from './workspace';

export const MIGRATIONS = [Workspace];
