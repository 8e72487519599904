import { Refusal, say } from '@pxchat/contracts';
import type { PromptSetRow, Store } from '@pxchat/store';

export async function refusePaused(store: Store): Promise<void> {
  if (!(await store.settings.workspace()).evalsPaused) return;
  throw new Refusal(
    'unavailable',
    say(
      'An admin has paused all evals in this workspace.',
      '管理者がこのワークスペースの評価をすべて一時停止しています。',
    ),
  );
}

/** The count is exact inside the transaction that adds a run. Before it, this only spares a request some work. */
export async function refuseBusy(store: Store, userId: string): Promise<void> {
  const { activeRunsPerUser: cap } = await store.settings.workspace();
  if ((await store.runs.countActive(userId)) < cap) return;
  throw new Refusal(
    'too_many',
    say(
      `You have as many active runs as this workspace allows (${cap}). Wait for one to end, or pause or cancel one.`,
      `同時に実行できるランの上限（${cap} 件）に達しています。終了を待つか、一時停止またはキャンセルしてください。`,
    ),
  );
}

/** The suite's prompt set, if it is one. An archived one takes no run. */
export async function openPromptSet(store: Store, suiteId: string): Promise<PromptSetRow | null> {
  const promptSet = await store.promptSets.find(suiteId);
  if (!promptSet?.isArchived) return promptSet;
  throw new Refusal(
    'blocked',
    say(
      'This prompt set is archived. Restore it first.',
      'このプロンプトセットはアーカイブ済みです。先に復元してください。',
    ),
  );
}
