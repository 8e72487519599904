import { Code, SimpleGrid, Stack, Text } from '@mantine/core';
import type { Comparison } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { Facts, PlainText, Section, useFormat } from '../../../shared';
import { TextDiff } from '../../../shared/TextDiff';
import type { Sides } from './CaseChanges';
import { useText } from './texts';

export function Unpaired({ comparison }: { comparison: Comparison }): ReactNode {
  const t = useText();
  const format = useFormat();
  const kinds = (['added', 'removed', 'edited'] as const).filter((kind) => comparison[kind].length > 0);
  if (kinds.length === 0) return null;
  return (
    <Section title={t('unpaired')} description={t('unpairedLead')}>
      <Facts
        items={kinds.map((kind) => [
          `${t(kind)} (${format.number(comparison[kind].length)})`,
          <PlainText key={kind}>{format.list(comparison[kind])}</PlainText>,
        ])}
      />
    </Section>
  );
}

function written(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value, null, 2);
}

export function ManifestChanges({
  changes,
  sides,
}: {
  changes: Comparison['manifestChanges'];
  sides: Sides;
}): ReactNode {
  const t = useText();
  return (
    <Section
      title={t('manifest')}
      description={changes.length === 0 && t('sameManifest')}
      flush={changes.length === 0}
      pb={changes.length === 0 ? 6 : 0}
    >
      {changes.length > 0 && (
        <Stack gap="sm">
          <SimpleGrid cols={2} spacing="lg" visibleFrom="sm">
            {[sides.base, sides.candidate].map(({ name }, index) => (
              <Text key={index} size="xs" fw={600} c="dimmed">
                {name}
              </Text>
            ))}
          </SimpleGrid>
          {changes.map(({ path, base, candidate }) => (
            <Stack key={path} gap={6} pt="sm" style={{ borderTop: '1px solid var(--app-line)' }}>
              <Code w="fit-content">{path}</Code>
              <TextDiff before={written(base)} after={written(candidate)} beforeHeader={null} afterHeader={null} />
            </Stack>
          ))}
        </Stack>
      )}
    </Section>
  );
}
