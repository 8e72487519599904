import { deliver, fireSchedule, type Workspace } from '@pxchat/runs';
import type { AutomationActivities } from '@pxchat/temporal';
import { Context } from '@temporalio/activity';

export function automationActivities(workspace: Workspace): AutomationActivities {
  return {
    // Temporal's clock may be ahead of this machine's, and it is Temporal that found the time had come.
    fireSchedule: (scheduleId) =>
      fireSchedule(workspace, scheduleId, new Date(Math.max(Date.now(), Context.current().info.scheduledTimestampMs))),
    deliverWebhook: (deliveryId, isLastTry) => deliver(workspace, deliveryId, isLastTry),
  };
}
