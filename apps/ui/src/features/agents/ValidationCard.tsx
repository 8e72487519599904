import { Code, Group, Stack, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import type { SetupSource } from '@pxchat/contracts';
import { IconAlertTriangle } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, Loaded, OUTCOME_LOOK, read, Section, StateMark, useSay } from '../../shared';
import { useText } from './texts';

const LOOK = { error: OUTCOME_LOOK.fail, warning: { color: 'yellow', icon: IconAlertTriangle } };

/** Checks the draft as it is typed, against today's models, signals and data sources. */
export function ValidationCard({ agentId, source }: { agentId?: string; source: SetupSource }): ReactNode {
  const t = useText();
  const say = useSay();
  const [sent] = useDebouncedValue(JSON.stringify(source), 400);
  const validation = useQuery({
    queryKey: ['validation', agentId, sent],
    queryFn: () => {
      const body = JSON.parse(sent) as SetupSource;
      return agentId
        ? read(api.POST('/api/agents/{agent}/validations', { params: { path: { agent: agentId } }, body }))
        : read(api.POST('/api/setup-validations', { body }));
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <Section title={t('validation')}>
      <Loaded query={validation}>
        {({ issues }) => (
          <Stack gap="xs" aria-live="polite">
            {issues.length === 0 && (
              <Group gap="xs" wrap="nowrap">
                <StateMark look={OUTCOME_LOOK.pass} label={t('validation')} />
                <Text size="sm">{t('valid')}</Text>
              </Group>
            )}
            {issues.map(({ severity, path, message }, index) => (
              <Group key={index} gap="xs" wrap="nowrap" align="flex-start">
                <StateMark look={LOOK[severity]} label={t(`severity.${severity}`)} />
                <Text size="sm" miw={0}>
                  {path && <Code mr={6}>{path}</Code>}
                  {say(message)}
                </Text>
              </Group>
            ))}
          </Stack>
        )}
      </Loaded>
    </Section>
  );
}
