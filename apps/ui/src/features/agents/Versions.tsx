import { Anchor, Button, Select, Table, Text } from '@mantine/core';
import type { Setup } from '@pxchat/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, DataTable, Loaded, Pager, read, Section, useAction, useFormat, useUrlState } from '../../shared';
import { Changes } from './Changes';
import type { Line } from './queries';
import { useText } from './texts';

const LIMIT = 10;

/** A line's saves, and what the chosen one changed. `onRestore` is left out for those who cannot edit. */
export function Versions({ agent, branch, onRestore }: Line & { onRestore?: (setup: Setup) => void }): ReactNode {
  const t = useText();
  const format = useFormat();
  const url = useUrlState();
  const path = { agent: agent.id };
  const query = { branch: branch?.id, cursor: url.cursor, limit: LIMIT };
  const versions = useQuery({
    queryKey: ['versions', agent.id, query],
    queryFn: () => read(api.GET('/api/agents/{agent}/versions', { params: { path, query } })),
    placeholderData: keepPreviousData,
  });
  const latest = (branch ?? agent).version;
  const to = Number(url.get('version')) || latest;
  const from = Number(url.get('from')) || undefined;
  const restore = useAction(
    () => read(api.GET('/api/agents/{agent}/setup', { params: { path, query: { version: to } } })),
    { onSuccess: ({ setup }) => onRestore?.(setup as Setup) },
  );
  return (
    <Loaded query={versions}>
      {(page) => {
        if (page.total === 0) {
          return (
            <Section>
              <Text size="sm" c="dimmed">
                {t('noVersions')}
              </Text>
            </Section>
          );
        }
        const others = new Set([...page.items.map(({ version }) => version), from ?? to, branch ? agent.version : to]);
        others.delete(to);
        const actions = (
          <>
            {others.size > 0 && (
              <Select
                size="xs"
                aria-label={t('compareWith')}
                placeholder={t('previousVersion')}
                data={[...others].map((version) => ({
                  value: String(version),
                  label: t('versionNumber', { version }),
                }))}
                value={from ? String(from) : null}
                onChange={(value) => url.set({ from: value }, { keepPage: true })}
              />
            )}
            {onRestore && to !== latest && (
              <Button variant="default" size="xs" loading={restore.isPending} onClick={() => restore.mutate()}>
                {t('restore')}
              </Button>
            )}
          </>
        );
        return (
          <>
            <Section flush>
              <DataTable label={t('history')} minWidth={340} columns={[t('version'), t('author'), t('savedAt')]}>
                {page.items.map(({ version, createdBy, createdAt }) => (
                  <Table.Tr key={version} bg={version === to ? 'var(--mantine-color-blue-light)' : undefined}>
                    <Table.Td>
                      <Anchor
                        component="button"
                        type="button"
                        fw={version === to ? 700 : 500}
                        aria-current={version === to}
                        onClick={() => url.set({ version: String(version), from: null }, { keepPage: true })}
                      >
                        {t('versionNumber', { version })}
                      </Anchor>
                    </Table.Td>
                    <Table.Td>{createdBy ?? t('builtIn')}</Table.Td>
                    <Table.Td>{format.dateTime(createdAt)}</Table.Td>
                  </Table.Tr>
                ))}
              </DataTable>
              {page.total > LIMIT && <Pager page={page} limit={LIMIT} />}
            </Section>
            <Section title={t('changes')} actions={actions}>
              <Changes agentId={agent.id} query={{ from, to }} />
            </Section>
          </>
        );
      }}
    </Loaded>
  );
}
