import { Anchor, Badge, Group, Table, Text } from '@mantine/core';
import type { Agent } from '@pxchat/contracts';
import { IconGitBranch, IconPlus, IconScale } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { DataTable, Loaded, Page, RoleButton, Section, useAgents, useCommonText, useFormat } from '../../shared';
import { AbDialog } from './AbDialog';
import { AgentBadges } from './AgentBadges';
import { useBranchState } from './Branches';
import { agentPath, type Line } from './queries';
import { useText } from './texts';

function Names({ names }: { names: string[] }): ReactNode {
  const common = useCommonText();
  if (names.length === 0)
    return (
      <Text inherit c="dimmed">
        {common('none')}
      </Text>
    );
  return (
    <Group gap={4}>
      {names.map((name, index) => (
        <Badge key={index} color="gray" fw={500}>
          {name}
        </Badge>
      ))}
    </Group>
  );
}

function AgentRows({ agent, onAb }: { agent: Agent; onAb: (line: Required<Line>) => void }): ReactNode {
  const t = useText();
  const format = useFormat();
  const stateOf = useBranchState();
  const isExternal = agent.kind !== 'pi';
  return (
    <>
      <Table.Tr>
        <Table.Td data-wide maw={360}>
          <Group gap={6}>
            <Anchor component={Link} to={agentPath(agent)} fw={600}>
              {agent.name}
            </Anchor>
            <AgentBadges agent={agent} />
          </Group>
          <Text size="xs" c="dimmed">
            {isExternal ? t(`kind.${agent.kind}`) : (agent.model ?? t('defaultModel'))}
          </Text>
        </Table.Td>
        <Table.Td data-label={t('tools')} maw={360}>
          {!isExternal && <Names names={agent.tools} />}
        </Table.Td>
        <Table.Td data-label={t('signals')} maw={300}>
          {!isExternal && <Names names={agent.signals} />}
        </Table.Td>
        <Table.Td data-wide w={210}>
          {t('versionNumber', { version: agent.version })}
          <Text size="xs" c="dimmed">
            {format.dateTime(agent.updatedAt)}
          </Text>
        </Table.Td>
      </Table.Tr>
      {agent.branches.map((branch) => (
        <Table.Tr key={branch.id} bg="var(--app-inset)">
          <Table.Td data-wide colSpan={3} py={6}>
            <Group gap="xs" pl="xs">
              <IconGitBranch size={16} role="img" aria-label={t('branch')} />
              <Anchor component={Link} to={agentPath(agent, branch)} fw={500}>
                {branch.name}
              </Anchor>
              <Text size="xs" c="dimmed">
                {stateOf(branch)}
              </Text>
            </Group>
          </Table.Td>
          <Table.Td py={6}>
            <RoleButton
              needs="querier"
              variant="default"
              size="xs"
              leftSection={<IconScale size={14} />}
              onClick={() => onAb({ agent, branch })}
            >
              {t('ab')}
            </RoleButton>
          </Table.Td>
        </Table.Tr>
      ))}
    </>
  );
}

export function AgentListPage(): ReactNode {
  const t = useText();
  const [compared, compare] = useState<Required<Line>>();
  const add = (
    <RoleButton needs="admin" to="/evals/agents/new" leftSection={<IconPlus size={16} />}>
      {t('add')}
    </RoleButton>
  );
  return (
    <Page title={t('title')} description={t('lead')} actions={add}>
      <Section flush>
        <Loaded query={useAgents()}>
          {(agents) => (
            <DataTable
              wraps
              label={t('title')}
              minWidth={860}
              columns={[t('agent'), t('tools'), t('signals'), t('saved')]}
            >
              {agents.map((agent) => (
                <AgentRows key={agent.id} agent={agent} onAb={compare} />
              ))}
            </DataTable>
          )}
        </Loaded>
      </Section>
      {compared && <AbDialog {...compared} onClose={() => compare(undefined)} />}
    </Page>
  );
}
