import { Anchor, Checkbox, Group, Table, Text } from '@mantine/core';
import type { Agent, PromptSetSummary } from '@pxchat/contracts';
import { IconListCheck, IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import {
  api,
  DataTable,
  Empty,
  Loaded,
  NoMatch,
  Page,
  read,
  RoleButton,
  SearchFilter,
  Section,
  useAgents,
  useFormat,
  useUrlState,
} from '../../shared';
import { NewSetDialog, setPath } from './SetDialogs';
import { useText } from './texts';

function folded(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

function SetTable({ sets, agents }: { sets: PromptSetSummary[]; agents: Agent[] }): ReactNode {
  const t = useText();
  const format = useFormat();
  return (
    <DataTable wraps label={t('title')} minWidth={620} columns={[t('name'), t('agent'), t('prompts'), t('lastRun')]}>
      {sets.map((set) => (
        <Table.Tr key={set.id}>
          <Table.Td data-wide maw={{ base: 260, sm: 560 }}>
            <Anchor component={Link} to={setPath(set.id)} fw={600}>
              {set.name}
            </Anchor>
            <Text size="xs" c="dimmed" truncate>
              {set.description ?? set.suite}
            </Text>
          </Table.Td>
          <Table.Td data-label={t('agent')}>{agents.find(({ id }) => id === set.model_id)?.name}</Table.Td>
          <Table.Td data-label={t('prompts')}>{format.number(set.prompt_count)}</Table.Td>
          <Table.Td data-label={t('lastRun')} c="dimmed">
            {set.latest_run_at ? format.dateTime(set.latest_run_at) : t('never')}
          </Table.Td>
        </Table.Tr>
      ))}
    </DataTable>
  );
}

export function SetListPage(): ReactNode {
  const t = useText();
  const url = useUrlState();
  const [isCreating, setCreating] = useState(false);
  const { data: agents } = useAgents();
  const [archived, q] = [url.oneOf('archived', ['true']), url.get('q')];
  const sets = useQuery({
    queryKey: ['prompt-sets', { archived }],
    queryFn: () => read(api.GET('/api/prompt-sets', { params: { query: { archived } } })),
    select: (all) =>
      all.filter((set) => folded([set.name, set.suite, set.description].join('\n')).includes(folded(q ?? ''))),
  });
  const create = (
    <RoleButton needs="querier" leftSection={<IconPlus size={16} />} onClick={() => setCreating(true)}>
      {t('newSet')}
    </RoleButton>
  );
  const empty =
    (archived ?? q) ? (
      <NoMatch />
    ) : (
      <Empty icon={IconListCheck} title={t('noSets')} description={t('noSetsLead')}>
        {create}
      </Empty>
    );
  return (
    <Page title={t('title')} description={t('lead')} actions={create}>
      <Group gap="sm">
        <SearchFilter label={t('searchSets')} maw={{ sm: 420 }} />
        <Checkbox
          label={t('showArchived')}
          checked={archived !== undefined}
          onChange={({ currentTarget }) => url.set({ archived: currentTarget.checked ? 'true' : null })}
        />
      </Group>
      <Section flush>
        <Loaded query={sets}>
          {(all) => (all.length > 0 ? <SetTable sets={all} agents={agents ?? []} /> : empty)}
        </Loaded>
      </Section>
      {isCreating && agents && <NewSetDialog agents={agents} onClose={() => setCreating(false)} />}
    </Page>
  );
}
