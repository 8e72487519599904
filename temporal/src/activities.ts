import type { Round } from '@pxchat/runs';
import type { Span } from '@pxchat/store';

/** What the run workflow asks of a worker. Only ids and numbers go in or come out. */
export interface RunActivities {
  planRound(runId: string): Promise<Round>;
  /** Resolves with whether the run goes on. */
  answerBatch(batch: Span): Promise<boolean>;
  /** Resolves with whether the run goes on. */
  judgeBatch(batch: Span): Promise<boolean>;
  /** Counts the stored results and applies the release gate. Resolves with whether another round is needed. */
  gateRun(runId: string): Promise<boolean>;
  cancelRun(runId: string): Promise<void>;
  failRun(runId: string): Promise<void>;
}

export interface AutomationActivities {
  /** Resolves with the id of the run that it stored, if the schedule was due and not blocked. */
  fireSchedule(scheduleId: string): Promise<string | null>;
  /** Resolves with whether the call is settled. */
  deliverWebhook(deliveryId: string, isLastTry: boolean): Promise<boolean>;
}
