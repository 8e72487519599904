import { Anchor, Badge, Checkbox, Group, Table, Text } from '@mantine/core';
import { union, without } from 'es-toolkit';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { DataTable, Loaded, PlainText, Section, useSignals } from '../../../shared';
import { useText } from './texts';

interface SignalTableProps {
  chosen: string[];
  /** Left out, the table is only shown. */
  onChange?: (chosen: string[]) => void;
}

export function SignalTable({ chosen, onChange }: SignalTableProps): ReactNode {
  const t = useText();
  const query = useSignals();
  const manage = (
    <Anchor component={Link} to="/evals/signals" fz="sm">
      {t('manageSignals')}
    </Anchor>
  );
  return (
    <Section title={t('signals')} description={t('signalsLead')} actions={manage} flush>
      <Loaded query={query}>
        {(signals) => {
          const names = union(
            signals.map(({ name }) => name),
            chosen,
          );
          return names.length === 0 ? (
            <Text size="sm" c="dimmed" px="md" pb="md">
              {t('noSignals')}
            </Text>
          ) : (
            <DataTable wraps label={t('signals')} minWidth={520} columns={[t('signal'), t('when')]}>
              {names.map((name) => {
                const signal = signals.find((known) => known.name === name);
                return (
                  <Table.Tr key={name}>
                    <Table.Td data-wide w={240}>
                      <Group gap="xs">
                        <Checkbox
                          label={name}
                          readOnly={!onChange}
                          checked={chosen.includes(name)}
                          onChange={({ currentTarget: { checked } }) =>
                            onChange?.(checked ? [...chosen, name] : without(chosen, name))
                          }
                        />
                        {!signal?.isActive && <Badge color="gray">{t(signal ? 'disabled' : 'unregistered')}</Badge>}
                      </Group>
                    </Table.Td>
                    <Table.Td data-wide c="dimmed">
                      <PlainText>{signal?.description ?? ''}</PlainText>
                    </Table.Td>
                  </Table.Tr>
                );
              })}
            </DataTable>
          );
        }}
      </Loaded>
    </Section>
  );
}
