import type { Workspace } from '@pxchat/runs';
import type { IndexingActivities } from '@pxchat/temporal';
import { Context } from '@temporalio/activity';

export function indexingActivities({ data: { indexer } }: Workspace): IndexingActivities {
  return {
    fillGeneration: (id) => indexer.fill(id, Context.current().cancellationSignal),
    failGeneration: (id) => indexer.fail(id),
  };
}
