import { Anchor, Group, Switch, Table, Text } from '@mantine/core';
import type { Signal } from '@pxchat/contracts';
import { IconBroadcast, IconPlus } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import {
  api,
  DataTable,
  Empty,
  Loaded,
  Page,
  PlainText,
  read,
  RoleButton,
  Section,
  useAction,
  useAgents,
  useCan,
  useCommonText,
  useConfirm,
  useFormat,
  useSignals,
} from '../../shared';
import { agentPath } from '../agents/queries';
import { SignalDialog } from './SignalDialog';
import { useText } from './texts';

function SignalRow({ signal, onEdit }: { signal: Signal; onEdit: () => void }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const confirm = useConfirm();
  const isAdmin = useCan('admin');
  const { name } = signal;
  const users = useAgents().data?.filter((agent) => signal.agents.includes(agent.name));
  const setActive = useAction((isActive: boolean) =>
    read(api.PATCH('/api/signals/{name}', { params: { path: { name } }, body: { isActive } })),
  );
  const toggle = (): void => {
    if (!signal.isActive || signal.agents.length === 0) return setActive.mutate(!signal.isActive);
    confirm({
      title: t('disableTitle', { name }),
      body: t('disableLead', { agents: format.list(signal.agents) }),
      confirm: t('disable'),
      onConfirm: () => setActive.mutate(false),
    });
  };
  return (
    <Table.Tr>
      <Table.Td data-wide w={220} fw={600}>
        {name}
      </Table.Td>
      <Table.Td data-wide>
        <PlainText>{signal.description}</PlainText>
      </Table.Td>
      <Table.Td data-grow w={240}>
        <Group gap="2px 12px">
          {users?.map((agent) => (
            <Anchor key={agent.id} component={Link} to={agentPath(agent)}>
              {agent.name}
            </Anchor>
          ))}
          {signal.agents.length === 0 && (
            <Text inherit c="dimmed">
              {t('unused')}
            </Text>
          )}
        </Group>
      </Table.Td>
      <Table.Td w={90}>
        <Switch
          aria-label={`${t('active')}: ${name}`}
          checked={signal.isActive}
          disabled={!isAdmin}
          onChange={toggle}
        />
      </Table.Td>
      <Table.Td w={90}>
        <RoleButton needs="admin" variant="default" size="xs" aria-label={t('edit', { name })} onClick={onEdit}>
          {common('edit')}
        </RoleButton>
      </Table.Td>
    </Table.Tr>
  );
}

export function SignalsPage(): ReactNode {
  const t = useText();
  const common = useCommonText();
  const [dialog, open] = useState<{ signal?: Signal }>();
  const add = (
    <RoleButton needs="admin" leftSection={<IconPlus size={16} />} onClick={() => open({})}>
      {t('add')}
    </RoleButton>
  );
  return (
    <Page title={t('title')} description={t('lead')} actions={add}>
      <Section flush>
        <Loaded query={useSignals()}>
          {(signals) =>
            signals.length === 0 ? (
              <Empty icon={IconBroadcast} title={t('empty')} description={t('emptyLead')}>
                {add}
              </Empty>
            ) : (
              <DataTable
                wraps
                label={t('title')}
                minWidth={900}
                columns={[t('name'), t('description'), t('chosenBy'), t('active'), common('actions')]}
              >
                {signals.map((signal) => (
                  <SignalRow key={signal.name} signal={signal} onEdit={() => open({ signal })} />
                ))}
              </DataTable>
            )
          }
        </Loaded>
      </Section>
      {dialog && <SignalDialog {...dialog} onClose={() => open(undefined)} />}
    </Page>
  );
}
