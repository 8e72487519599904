import { Anchor, Group, SimpleGrid, Text } from '@mantine/core';
import type { Suite } from '@pxchat/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, Bars, Figure, Loaded, read, Section, suitePath, useCommonText, useFormat } from '../../shared';
import { useText } from './texts';

const MAX_TAGS = 8;

export function Coverage({ suite: { slug } }: { suite: Suite }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const coverage = useQuery({
    queryKey: ['coverage', slug],
    queryFn: async () => {
      const query = { workflowStatus: 'active', isReleaseCritical: 'true', limit: 1 } as const;
      const [facets, critical] = await Promise.all([
        read(api.GET('/api/suites/{slug}/facets', { params: { path: { slug } } })),
        read(api.GET('/api/suites/{slug}/cases', { params: { path: { slug }, query } })),
      ]);
      return { ...facets, tags: facets.tags.toSorted((a, b) => b.count - a.count), critical: critical.total };
    },
  });
  const cases = suitePath(slug, 'cases');
  const link = (
    <Anchor component={Link} to={cases}>
      {t('toCases')}
    </Anchor>
  );
  return (
    <Section title={t('coverage')} actions={link}>
      <Loaded query={coverage}>
        {({ workflowStatus, tags, critical }) => (
          <Group align="flex-start" gap="md">
            <SimpleGrid cols={2} flex="1 1 220px">
              {(['active', 'draft', 'disabled'] as const).map((status) => (
                <Figure
                  key={status}
                  label={common(`workflow.${status}`)}
                  value={format.number(workflowStatus.find(({ value }) => value === status)?.count ?? 0)}
                />
              ))}
              <Figure label={common('releaseCritical')} value={format.number(critical)} />
            </SimpleGrid>
            <div style={{ flex: '2 1 280px', minWidth: 0 }}>
              <Text size="xs" c="dimmed" fw={500} mb={8}>
                {t('byTag')}
              </Text>
              {tags.length === 0 && <Text size="sm">{t('noTags')}</Text>}
              <Bars
                rows={tags.slice(0, MAX_TAGS).map(({ value, count }) => ({
                  label: value,
                  to: `${cases}?${new URLSearchParams({ tags: value })}`,
                  bars: [{ share: count / (tags[0]?.count ?? 1), text: format.number(count) }],
                }))}
              />
            </div>
          </Group>
        )}
      </Loaded>
    </Section>
  );
}
