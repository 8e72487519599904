import type { Case, CaseFields, PromptEdit } from '@pxchat/contracts';
import { completeCase } from '@pxchat/exchange';
import type { Store } from '@pxchat/store';
import { blocked } from './operation';

/** A set's prompts are the cases that run. Drafts and disabled cases of its suite are left alone. */
export const PROMPTS = { workflowStatus: 'active' } as const;

export async function refuseTooMany(store: Store, prompts: number): Promise<void> {
  const { promptsPerSet } = await store.settings.workspace();
  if (prompts <= promptsPerSet) return;
  throw blocked(
    `A prompt set may hold ${promptsPerSet} prompts, and this makes ${prompts}. An admin can raise promptsPerSet.`,
    `プロンプトセットの上限は ${promptsPerSet} 件ですが、${prompts} 件になります。上限（promptsPerSet）は管理者が変更できます。`,
  );
}

/** Keys come from the text, as an import's do, so that importing the same questions later matches them. */
function newCases(prompts: PromptEdit[], keys: string[]): { fields: CaseFields }[] {
  const taken = new Set(keys);
  const copies = new Map<string, number>();
  return prompts.map(({ prompt_text: prompt, expectation: expected }) => {
    const fields = completeCase({ ...PROMPTS, prompt, expected });
    const stem = fields.caseKey;
    for (let copy = copies.get(stem) ?? 1; taken.has(fields.caseKey); copies.set(stem, copy)) {
      fields.caseKey = `${stem}-${++copy}`;
    }
    taken.add(fields.caseKey);
    return { fields };
  });
}

export function addPrompts(store: Store, suiteId: string, prompts: PromptEdit[]): Promise<void> {
  return store.cases.editing(suiteId, async () => {
    await refuseTooMany(store, (await store.cases.count(suiteId, PROMPTS)) + prompts.length);
    await store.cases.save(suiteId, newCases(prompts, await store.cases.keys(suiteId, {})));
  });
}

/** Edits the prompts that have an id, adds the others at the end, and deletes those that are left out. */
export function replacePrompts(store: Store, suiteId: string, prompts: PromptEdit[]): Promise<void> {
  return store.cases.editing(suiteId, async () => {
    const left = new Map<string, Case>((await store.cases.all(suiteId, PROMPTS)).map((one) => [one.id, one]));
    const edits = prompts.flatMap(({ id, prompt_text: prompt, expectation }) => {
      if (id === undefined) return [];
      const stored = left.get(id);
      if (!stored) {
        throw blocked(
          `The prompt ${id} is not in this set, or is listed twice. Leave its id out to add it.`,
          `プロンプト ${id} はこのセットにないか、2 回指定されています。追加する場合は id を省いてください。`,
        );
      }
      left.delete(id);
      const expected = expectation === undefined ? stored.expected : expectation;
      if (prompt === stored.prompt && expected === stored.expected) return [];
      return { id, fields: completeCase({ prompt, expected }, stored) };
    });
    for (const id of left.keys()) await store.cases.remove(suiteId, id);
    await store.cases.save(suiteId, edits);
    const added = prompts.filter(({ id }) => id === undefined);
    await addPrompts(store, suiteId, added);
  });
}
