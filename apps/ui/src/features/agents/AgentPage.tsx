import { Button } from '@mantine/core';
import type { SetupVersion } from '@pxchat/contracts';
import { IconGitBranchDeleted } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link, useParams } from 'react-router';
import { api, Empty, Loaded, Page, read, Section, useAgents } from '../../shared';
import { LineEditor } from './LineEditor';
import { type Line } from './queries';
import { useText } from './texts';

function LoadedLine({ line }: { line: Line }): ReactNode {
  const { agent, branch } = line;
  const { version } = branch ?? agent;
  const latest = useQuery({
    queryKey: ['setup', agent.id, version],
    queryFn: () =>
      read(api.GET('/api/agents/{agent}/setup', { params: { path: { agent: agent.id }, query: { version } } })),
    placeholderData: keepPreviousData,
    // A version never changes.
    staleTime: 'static',
  });
  return <Loaded query={latest}>{(saved) => <LineEditor line={line} latest={saved as SetupVersion} />}</Loaded>;
}

function Gone(): ReactNode {
  const t = useText();
  return (
    <Page title={t('title')}>
      <Section>
        <Empty icon={IconGitBranchDeleted} title={t('gone')} description={t('goneLead')}>
          <Button component={Link} to="/evals/agents" variant="default">
            {t('toList')}
          </Button>
        </Empty>
      </Section>
    </Page>
  );
}

/** A line that someone else closes stays on screen, so that unsaved edits do not vanish with it. */
function LastKnown({ line }: { line: Line | undefined }): ReactNode {
  const [known, setKnown] = useState(line);
  if (line && (line.agent !== known?.agent || line.branch !== known.branch)) setKnown(line);
  const shown = line ?? known;
  return shown ? <LoadedLine line={shown} /> : <Gone />;
}

export function AgentPage(): ReactNode {
  const { agentId, branchId } = useParams();
  return (
    <Loaded query={useAgents()}>
      {(agents) => {
        const agent = agents.find(({ id }) => id === agentId);
        const branch = agent?.branches.find(({ id }) => id === branchId);
        const line = agent && (branch || !branchId) ? { agent, branch } : undefined;
        return <LastKnown key={`${agentId} ${branchId}`} line={line} />;
      }}
    </Loaded>
  );
}
