import { type NewSuite, OFFLINE, PiSetup, type ToolName } from '@pxchat/contracts';
import { DEFAULT_CRITERIA } from '@pxchat/grading';
import type { Store, SuiteRow, UserRow } from '@pxchat/store';

const OWNER = 'ownerId';
const PLAIN_PROMPT = 'You are a helpful assistant. Answer in the language of the question.';
const GROUNDED_PROMPT = `${PLAIN_PROMPT} Look the answer up with your tools first, and say so when you cannot find it.`;
const FILE_TOOLS: ToolName[] = ['read', 'grep', 'find', 'ls'];

/** The presets that a new suite starts with, and the built-in setups they run. */
const STARTERS: { preset: string; agent: string; tools: ToolName[] }[] = [
  { preset: 'RAG only', agent: 'rag-only', tools: ['ragSearch'] },
  { preset: 'Sources only', agent: 'sources-only', tools: FILE_TOOLS },
  { preset: 'RAG + Sources', agent: 'rag-and-sources', tools: ['ragSearch', ...FILE_TOOLS] },
];

/** Gives a new store what exists from the first start. */
export function seedWorkspace(store: Store): Promise<void> {
  return store.transaction('seed', async () => {
    if (await store.settings.get(OWNER)) return;
    await store.settings.set(OWNER, (await store.users.create({ name: 'Owner', role: 'admin' })).id);
    await store.criteria.save({ name: 'default', isDefault: true, criteria: DEFAULT_CRITERIA });
    const prices = { input: 0, output: 0 };
    const settings = { api: OFFLINE, baseUrl: '', model: OFFLINE, parameters: {}, prices, concurrency: null } as const;
    await store.models.create({ name: OFFLINE, settings, apiKeyEnv: null, sealedKey: null });
    await store.agents.create('default', PiSetup.parse({ systemPrompt: PLAIN_PROMPT }), { isDefault: true });
    for (const { agent, tools } of STARTERS) {
      await store.agents.create(agent, PiSetup.parse({ systemPrompt: GROUNDED_PROMPT, tools }));
    }
  });
}

/** The admin that the local key and the printed sign-in link stand for. */
export async function ownerOf(store: Store): Promise<UserRow> {
  return store.users.get((await store.settings.get<string>(OWNER)) ?? '');
}

export function createSuite(store: Store, fields: NewSuite): Promise<SuiteRow> {
  return store.transaction('suites', async () => {
    const suite = await store.suites.create(fields);
    for (const { preset, agent } of STARTERS) {
      await store.presets.create({ suiteId: suite.id, name: preset, settings: { variants: [{ agent }] } });
    }
    return suite;
  });
}
