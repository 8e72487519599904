import type { Database } from '../database';

export class PromptSets {
  constructor(private readonly db: Database) {}
}
