import { sqlMigration } from './sql-migration';

export const PromptSets = sqlMigration('PromptSets1798850000000', ``);
