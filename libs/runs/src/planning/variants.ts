import { isPiSetup, Refusal, say, type Variant, type VariantChoice } from '@pxchat/contracts';
import type { Workspace } from '../workspace';

export async function freezeVariant({ store, models }: Workspace, choice: VariantChoice): Promise<Variant> {
  const agent = await store.agents.get(choice.agent);
  const branch = choice.branch ? await store.agents.branch(agent.id, choice.branch) : null;
  const { version, setup } = await (choice.version
    ? store.agents.version(agent.id, choice.version)
    : store.agents.latest(agent.id, branch));
  const frozen = {
    label: [
      agent.name,
      branch && `@${branch.name}`,
      choice.version && ` v${version}`,
      choice.model && ` / ${choice.model}`,
    ].join(''),
    agent: { id: agent.id, name: agent.name, version, branch: branch && { id: branch.id, name: branch.name } },
    setup,
  };
  if (isPiSetup(setup)) {
    const active = (await store.signals.list()).filter(
      ({ name, isActive }) => isActive && setup.signals.includes(name),
    );
    const signals = active.map(({ name, description }) => ({ name, description }));
    return { ...frozen, signals, model: await models.choose('chat', choice.model ?? setup.model) };
  }
  if (choice.model) {
    throw new Refusal(
      'invalid',
      say(
        `"${agent.name}" is an external agent, which chooses its own model. Leave the model out.`,
        `「${agent.name}」は外部エージェントのため、モデルは指定できません。`,
      ),
    );
  }
  return { ...frozen, signals: [], model: null };
}

/** The same choice may stand twice, to measure the noise between equal agents; labels stay distinct. */
export async function freezeVariants(workspace: Workspace, choices: VariantChoice[]): Promise<Variant[]> {
  const variants = await Promise.all(choices.map((choice) => freezeVariant(workspace, choice)));
  return variants.map((variant, index) => {
    const earlier = variants.slice(0, index).filter(({ label }) => label === variant.label).length;
    return earlier === 0 ? variant : { ...variant, label: `${variant.label} (${earlier + 1})` };
  });
}
