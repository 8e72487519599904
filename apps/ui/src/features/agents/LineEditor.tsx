import { Alert, Badge, Button, Group, Stack, Tabs } from '@mantine/core';
import type { Setup, SetupVersion } from '@pxchat/contracts';
import { IconAlertTriangle, IconGitBranch, IconInfoCircle } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { api, Page, read, useAction, useCan, useConfirmDiscard, useUnsavedGuard, useUrlState } from '../../shared';
import { Form, FormColumns, SaveBar } from '../../shared/form';
import { AgentBadges } from './AgentBadges';
import { Branches, useBranchState } from './Branches';
import { isSendable, useDraft } from './draft';
import { FormView, YamlView } from './DraftViews';
import { BranchActions, MainActions } from './LineActions';
import { agentPath, type Line, refreshAgents } from './queries';
import { useText } from './texts';
import { ValidationCard } from './ValidationCard';
import { Versions } from './Versions';

const TABS = ['form', 'yaml', 'history'] as const;

export function LineEditor({ line, latest }: { line: Line; latest: SetupVersion }): ReactNode {
  const { agent, branch } = line;
  const t = useText();
  const url = useUrlState();
  const stateOf = useBranchState();
  const confirmDiscard = useConfirmDiscard();
  const isQuerier = useCan('querier');
  const canEdit = useCan(branch ? 'querier' : 'admin');
  const draft = useDraft(latest.setup, !canEdit);
  const { isDirty } = draft;
  const release = useUnsavedGuard(isDirty);
  const tab = url.oneOf('tab', TABS) ?? 'form';
  const showTab = (next: string | null): void =>
    url.set({ tab: next === 'form' ? null : next, version: null, from: null });

  // The version that the draft is an edit of.
  const [base, setBase] = useState(latest.version);
  const adopt = ({ version, setup }: SetupVersion): void => {
    setBase(version);
    draft.load(setup);
  };
  const isOvertaken = latest.version > base;
  if (isOvertaken && !isDirty) adopt(latest);

  const save = useAction(
    () => {
      const body = { ...draft.source, branch: branch?.id, version: base };
      return read(api.PUT('/api/agents/{agent}/setup', { params: { path: { agent: agent.id } }, body })).catch(
        // A conflict means that there is a newer version to offer.
        async (error: unknown) => Promise.reject(await refreshAgents(error)),
      );
    },
    { inlineError: true, done: t('savedAs'), onSuccess: (saved) => adopt(saved as SetupVersion) },
  );
  const restore = (setup: Setup): void => {
    const load = (): void => {
      draft.load(draft.editor.saved, setup);
      showTab('form');
    };
    if (isDirty) confirmDiscard(load);
    else load();
  };
  const settle = (choose: () => void) => (): void => {
    save.reset();
    choose();
  };

  const parents = [
    { label: t('title'), to: '/evals/agents' },
    ...(branch ? [{ label: agent.name, to: agentPath(agent) }] : []),
  ];
  const branchBadge = (
    <Badge color="gray" leftSection={<IconGitBranch size={13} />}>
      {t('branch')}
    </Badge>
  );
  const aside = (
    <>
      {isQuerier && <ValidationCard agentId={agent.id} source={draft.source} />}
      <Branches {...line} />
    </>
  );
  return (
    <Page
      title={branch?.name ?? agent.name}
      parents={parents}
      badges={branch ? branchBadge : <AgentBadges agent={agent} />}
      description={[
        t(`kind.${agent.kind}`),
        branch ? stateOf(branch) : t('versionNumber', { version: agent.version }),
      ].join(' · ')}
      actions={
        branch ? (
          <BranchActions agent={agent} branch={branch} isDirty={isDirty} release={release} />
        ) : (
          <MainActions agent={agent} release={release} />
        )
      }
    >
      {isQuerier && !canEdit && (
        <Alert role="note" icon={<IconInfoCircle />}>
          {t('mainIsAdmins')}
        </Alert>
      )}
      <Tabs value={tab} onChange={showTab}>
        <Tabs.List mb="md">
          {TABS.map((value) => (
            <Tabs.Tab key={value} value={value}>
              {t(value)}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={tab}>
          <FormColumns aside={aside}>
            <Form onSubmit={() => canEdit && (tab !== 'form' || isSendable(draft)) && save.mutate()}>
              {tab === 'form' && <FormView draft={draft} />}
              {tab === 'yaml' && <YamlView draft={draft} />}
              {tab === 'history' && <Versions {...line} onRestore={canEdit ? restore : undefined} />}
              {isOvertaken && isDirty && !save.isPending && (
                <Alert color="yellow" icon={<IconAlertTriangle />}>
                  <Stack gap="xs">
                    {t('newer', { version: latest.version })}
                    <Group gap="xs">
                      <Button variant="default" size="xs" onClick={settle(() => adopt(latest))}>
                        {t('loadNewer')}
                      </Button>
                      <Button variant="default" size="xs" onClick={settle(() => setBase(latest.version))}>
                        {t('keepMine')}
                      </Button>
                    </Group>
                  </Stack>
                </Alert>
              )}
              {canEdit && (isDirty || tab !== 'history') && <SaveBar isDirty={isDirty} action={save} />}
            </Form>
          </FormColumns>
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}
