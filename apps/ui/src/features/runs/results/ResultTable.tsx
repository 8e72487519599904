import { Anchor, Group, Table, Text } from '@mantine/core';
import type { ResultSummary, Run } from '@pxchat/contracts';
import { sum } from 'es-toolkit';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { DataTable, OutcomeBadge, SeriesName, useCommonText, useFormat, useSay } from '../../../shared';
import { useResultLink } from '../result/link';
import { AnswerPreview, CriticalMark } from './parts';
import classes from './results.module.css';
import { useText } from './texts';

export function ResultTable({ run, results }: { run: Run; results: ResultSummary[] }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const say = useSay();
  const format = useFormat();
  const linkTo = useResultLink();
  const labels = run.variants.map(({ label }) => label);
  const isScored = run.grading === 'rubric';

  const row = (result: ResultSummary): ReactNode => {
    const { id, scenarioTurn, sample, scores, findings, latencyMs } = result;
    const place = [
      scenarioTurn !== null && t('turn', { turn: scenarioTurn }),
      run.samples > 1 && t('sample', { sample }),
    ];
    // The grader's objection says only that it objects; the other findings say what is wrong.
    const telling = findings.find(({ kind }) => kind !== 'grader') ?? findings[0];
    const reason = telling ? say(telling.message) : result.answer !== null && result.error;
    return (
      <Table.Tr key={id} className={classes.row}>
        <Table.Td w={112}>
          <OutcomeBadge outcome={result.outcome} />
          {result.review && (
            <Text size="xs" c="dimmed" mt={2}>
              {t('reviewed')}
            </Text>
          )}
        </Table.Td>
        <Table.Td w="32%" data-grow>
          <Group gap="0 6px">
            <Anchor component={Link} to={linkTo(id)} preventScrollReset fw={600} className={classes.rowLink}>
              {result.caseKey}
            </Anchor>
            {result.isReleaseCritical && <CriticalMark />}
            <Text size="xs" c="dimmed">
              {place.filter(Boolean).join(' · ')}
            </Text>
          </Group>
          <Text size="sm" lineClamp={2} c="dimmed">
            {result.prompt}
          </Text>
        </Table.Td>
        {labels.length > 1 && (
          <Table.Td w={210} data-wide>
            <SeriesName index={labels.indexOf(result.variant)}>{result.variant}</SeriesName>
          </Table.Td>
        )}
        <Table.Td data-wide>
          <AnswerPreview result={result} />
          {reason && (
            <Text size="xs" c="var(--mantine-color-error)" lineClamp={1} mt={2}>
              {reason}
            </Text>
          )}
        </Table.Td>
        {isScored && (
          <Table.Td className={classes.number}>{scores ? `${sum(Object.values(scores))} / 25` : '–'}</Table.Td>
        )}
        <Table.Td className={classes.number}>{latencyMs === null ? '–' : format.duration(latencyMs)}</Table.Td>
        <Table.Td className={classes.number}>{latencyMs === null ? '–' : format.usd(result.agentUsd)}</Table.Td>
      </Table.Tr>
    );
  };
  const columns = [
    t('outcome'),
    t('case'),
    labels.length > 1 && common('variant'),
    t('answer'),
    isScored && t('score'),
    t('latency'),
    t('cost'),
  ];
  return (
    <DataTable label={t('results')} minWidth={900} wraps columns={columns.filter(Boolean)}>
      {results.map(row)}
    </DataTable>
  );
}
