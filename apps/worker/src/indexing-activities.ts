import type { Workspace } from '@pxchat/runs';

export function indexingActivities(workspace: Workspace): object {
  void workspace;
  return {};
}
