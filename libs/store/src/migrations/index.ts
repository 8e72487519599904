import { Access } from './access';
import { Automation } from './automation';
import { FilterIndexes } from './filter-indexes';
import { PromptSets } from './prompt-sets';
import { Workspace } from './workspace';

export const MIGRATIONS = [Access, Workspace, Automation, PromptSets, FilterIndexes];
