import { Anchor, Group } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, Loaded, OUTCOME_LOOK, read, ReadinessChecks, Section, StateBadge } from '../../shared';
import { useText } from './texts';

export function Readiness(): ReactNode {
  const t = useText();
  const readiness = useQuery({
    queryKey: ['readiness'],
    queryFn: () => read(api.GET('/api/readiness')),
    // Just after a start, the worker may need a few more seconds.
    refetchInterval: ({ state }) => (state.data?.ready ? 60_000 : 5000),
  });
  const badge = readiness.data && (
    <StateBadge look={readiness.data.ready ? OUTCOME_LOOK.pass : { color: 'yellow', icon: IconAlertTriangle }}>
      {t(readiness.data.ready ? 'ready' : 'notReady')}
    </StateBadge>
  );
  return (
    <Section title={t('readiness')} actions={badge}>
      <Loaded query={readiness}>
        {({ ready, checks }) => (
          <>
            <ReadinessChecks checks={checks} />
            {!ready && (
              <Group gap="4px 20px" mt="md">
                <Anchor component={Link} to="/internals/models">
                  {t('toModels')}
                </Anchor>
                <Anchor component={Link} to="/evals/help#troubleshooting">
                  {t('toHelp')}
                </Anchor>
              </Group>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
