import { Radio, SimpleGrid, Stack, Tabs, TextInput } from '@mantine/core';
import { Agent, kindOf, NewAgent, PiSetup, type Setup } from '@pxchat/contracts';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api, Page, read, Section, useAction, useCan, useConfirmDiscard, useUnsavedGuard } from '../../shared';
import { Form, FormColumns, SaveBar, useEditor } from '../../shared/form';
import { isSendable, useDraft } from './draft';
import { FormView, YamlView } from './DraftViews';
import { agentPath, refreshAgents } from './queries';
import { useText } from './texts';
import { ValidationCard } from './ValidationCard';

const plain = PiSetup.parse({});
const { timeoutMs } = plain;
const body = { question: '{{prompt}}', history: '{{messages}}', thread: '{{conversationId}}' };
const BLANK: Record<Agent['kind'], Setup> = {
  pi: plain,
  http: { http: { url: '', headers: {}, body, answer: '$.answer' }, timeoutMs },
  openai: { openai: { baseUrl: '', model: '' }, timeoutMs },
};

export function NewAgentPage(): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const confirmDiscard = useConfirmDiscard();
  const canValidate = useCan('querier');
  const about = useEditor({ name: '' });
  const draft = useDraft(BLANK.pi);
  const [tab, showTab] = useState<string | null>('form');
  const isDirty = about.isDirty || draft.isDirty;
  const release = useUnsavedGuard(isDirty);
  const create = useAction((agent: NewAgent) => read(api.POST('/api/agents', { body: agent })).then(refreshAgents), {
    inlineError: true,
    done: t('added'),
    onSuccess: (agent) => {
      release();
      void navigate(agentPath(agent));
    },
  });
  const submit = (): void => {
    const isSetupSendable = tab !== 'form' || isSendable(draft);
    const agent = about.parse(NewAgent, { ...about.values, ...draft.source });
    if (agent && isSetupSendable) create.mutate(agent);
  };
  const chooseKind = (kind: string): void => {
    const load = (): void => draft.load(BLANK[Agent.shape.kind.parse(kind)]);
    if (draft.isDirty) confirmDiscard(load);
    else load();
  };
  return (
    <Page title={t('add')} parents={[{ label: t('title'), to: '/evals/agents' }]}>
      <FormColumns aside={canValidate && draft.isDirty && <ValidationCard source={draft.source} />}>
        <Form onSubmit={submit}>
          <Section>
            <Stack>
              <TextInput label={t('name')} description={t('nameHint')} {...about.field('name')} />
              <Radio.Group label={t('kind')} value={kindOf(draft.editor.values)} onChange={chooseKind}>
                <SimpleGrid cols={{ base: 1, sm: 3 }} mt={4}>
                  {Agent.shape.kind.options.map((kind) => (
                    <Radio key={kind} value={kind} label={t(`kind.${kind}`)} description={t(`kindLead.${kind}`)} />
                  ))}
                </SimpleGrid>
              </Radio.Group>
            </Stack>
          </Section>
          <Tabs value={tab} onChange={showTab}>
            <Tabs.List mb="md">
              <Tabs.Tab value="form">{t('form')}</Tabs.Tab>
              <Tabs.Tab value="yaml">{t('yaml')}</Tabs.Tab>
            </Tabs.List>
            <Tabs.Panel value={tab ?? ''}>
              <Stack>{tab === 'form' ? <FormView draft={draft} /> : <YamlView draft={draft} />}</Stack>
            </Tabs.Panel>
          </Tabs>
          <SaveBar isDirty={isDirty} action={create} submit={t('add')} />
        </Form>
      </FormColumns>
    </Page>
  );
}
