import { ActivityCancellationType, CancellationScope, proxyActivities } from '@temporalio/workflow';
import type { IndexingActivities } from '../indexing';

const { fillGeneration, failGeneration } = proxyActivities<IndexingActivities>({
  startToCloseTimeout: '7 days',
  heartbeatTimeout: '10s',
  cancellationType: ActivityCancellationType.TRY_CANCEL,
  retry: { initialInterval: '500ms', maximumInterval: '30s', maximumAttempts: 8 },
});

/** Fills one generation of the knowledge base. Stored vectors are kept, so this can start again at any time. */
export async function knowledgeIndexing(generationId: string): Promise<void> {
  try {
    await fillGeneration(generationId);
  } catch (error) {
    await CancellationScope.nonCancellable(() => failGeneration(generationId));
    throw error;
  }
}
