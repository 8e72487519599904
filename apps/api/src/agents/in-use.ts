import { type Message, Refusal, say } from '@pxchat/contracts';
import type { AgentRow, Store } from '@pxchat/store';

async function userOf(store: Store, agent: AgentRow): Promise<Message | undefined> {
  if (agent.isDefault) {
    return say(
      'It is the default. Make another the default first.',
      '既定のエージェントです。先に別のものを既定にしてください。',
    );
  }
  // Only the built-in setups were saved by nobody.
  if ((await store.agents.version(agent.id, 1)).createdBy === null) {
    return say('It is built in.', '組み込みの設定です。');
  }
  const preset = (await store.presets.list()).find(({ settings }) =>
    settings.variants?.some((variant) => variant.agent === agent.name || variant.agent === agent.id),
  );
  if (preset) {
    return say(
      `The preset "${preset.name}" uses it. Change the preset first.`,
      `プリセット「${preset.name}」が使用しています。先にプリセットを変更してください。`,
    );
  }
  const [set] = await store.promptSets.list({ agentId: agent.id });
  return set && say(`The prompt set "${set.slug}" belongs to it.`, `プロンプトセット「${set.slug}」が使用しています。`);
}

export async function refuseInUse(store: Store, agent: AgentRow): Promise<void> {
  const why = await userOf(store, agent);
  if (!why) return;
  const text = say(`"${agent.name}" cannot be deleted. ${why.en}`, `「${agent.name}」は削除できません。${why.ja}`);
  throw new Refusal('conflict', text);
}
