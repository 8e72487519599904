import { Group, Stack, Table } from '@mantine/core';
import type { Agreement } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { useFormat } from './format';
import { Figure } from './layout';
import { useCommonText } from './texts';

/** The judge's verdicts against those of `reference`: reviewers, or the known answers. */
export function AgreementMatrix({ agreement, reference }: { agreement: Agreement; reference: string }): ReactNode {
  const t = useCommonText();
  const format = useFormat();
  const { items, matrix, kappa, agreement: share } = agreement;
  const cell = (count: number, agrees: boolean): ReactNode => (
    <Table.Td ta="right" fw={agrees ? 650 : undefined} bg={agrees ? 'var(--app-inset)' : undefined}>
      {format.number(count)}
    </Table.Td>
  );
  const heading = (who: string, verdict: 'pass' | 'fail'): string => `${who}: ${t(`outcome.${verdict}`)}`;
  return (
    <Stack gap="sm">
      <Group gap="xl">
        <Figure label={t('agreement')} value={share === null ? '–' : format.percent(share)} />
        <Figure label={t('kappa')} value={kappa === null ? '–' : format.number(kappa, 2)} />
        <Figure label={t('answers')} value={format.number(items)} />
      </Group>
      <Table verticalSpacing={6} horizontalSpacing="xs" maw={440} aria-label={t('agreement')}>
        <Table.Thead>
          <Table.Tr>
            <Table.Td />
            <Table.Th ta="right">{heading(reference, 'pass')}</Table.Th>
            <Table.Th ta="right">{heading(reference, 'fail')}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {(['pass', 'fail'] as const).map((verdict) => (
            <Table.Tr key={verdict}>
              <Table.Th scope="row" fz="xs" fw={600} c="dimmed">
                {heading(t('judge'), verdict)}
              </Table.Th>
              {cell(verdict === 'pass' ? matrix.bothPass : matrix.onlyJudgeFail, verdict === 'pass')}
              {cell(verdict === 'pass' ? matrix.onlyJudgePass : matrix.bothFail, verdict === 'fail')}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Stack>
  );
}
