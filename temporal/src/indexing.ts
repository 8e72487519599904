/** What the indexing workflow asks of a worker. Only the generation's id goes in, and nothing comes out. */
export interface IndexingActivities {
  fillGeneration(generationId: string): Promise<void>;
  failGeneration(generationId: string): Promise<void>;
}
