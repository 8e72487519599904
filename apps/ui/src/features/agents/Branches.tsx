import { NavLink } from '@mantine/core';
import type { Branch } from '@pxchat/contracts';
import { IconGitBranch, IconGitCommit, IconPlus } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { RoleButton, Section } from '../../shared';
import { NewBranchDialog } from './BranchDialogs';
import { agentPath, type Line } from './queries';
import { useText } from './texts';

/** Where a branch stands, in a few words. */
export function useBranchState(): (branch: Branch) => string {
  const t = useText();
  return ({ version, baseVersion, behind }) =>
    [
      version === baseVersion ? t('unchanged') : t('versionNumber', { version }),
      behind > 0 && t('behind', { count: behind }),
    ]
      .filter(Boolean)
      .join(' · ');
}

/** Switches between the main line and the branches. */
export function Branches({ agent, branch: current }: Line): ReactNode {
  const t = useText();
  const stateOf = useBranchState();
  const [isAdding, setAdding] = useState(false);
  return (
    <Section title={t('branches')} description={t('branchesLead')} flush>
      {[undefined, ...agent.branches].map((branch) => (
        <NavLink
          key={branch?.id ?? ''}
          component={Link}
          to={agentPath(agent, branch)}
          px="md"
          active={branch?.id === current?.id}
          aria-current={branch?.id === current?.id ? 'page' : undefined}
          styles={{ label: { fontWeight: 600 }, description: { color: 'inherit', opacity: 1 } }}
          leftSection={branch ? <IconGitBranch size={18} /> : <IconGitCommit size={18} />}
          label={branch?.name ?? t('main')}
          description={branch ? stateOf(branch) : t('versionNumber', { version: agent.version })}
        />
      ))}
      <RoleButton
        needs="querier"
        variant="default"
        size="xs"
        m="md"
        mt="sm"
        leftSection={<IconPlus size={14} />}
        onClick={() => setAdding(true)}
      >
        {t('newBranch')}
      </RoleButton>
      {isAdding && <NewBranchDialog agent={agent} onClose={() => setAdding(false)} />}
    </Section>
  );
}
