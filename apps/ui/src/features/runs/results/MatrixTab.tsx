import { Box, Group, Table, Text } from '@mantine/core';
import type { ResultSummary, Run } from '@pxchat/contracts';
import { clamp } from 'es-toolkit';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import {
  DataTable,
  Loaded,
  NoMatch,
  OUTCOME_LOOK,
  Pager,
  Section,
  SegmentFilter,
  SeriesName,
  StateMark,
  useCommonText,
  useFormat,
  useUrlState,
} from '../../../shared';
import { useResults, useRun, type ResultFilter } from '../queries';
import { useResultLink } from '../result/link';
import { ResultDrawer } from '../result/ResultDrawer';
import { AnswerPreview, CaseFilters, CriticalMark, useCaseFilter } from './parts';
import classes from './results.module.css';
import { useText } from './texts';

const RESULTS_PER_PAGE = 300;
const SHOWS = ['failures', 'errors', 'different'] as const;
const FILTERS: Record<(typeof SHOWS)[number], ResultFilter> = {
  failures: { outcome: 'fail' },
  errors: { outcome: ['error', 'unscored'] },
  different: { different: 'true' },
};

/** A case's samples under one variant, and the answer of the first that did not pass. */
function Cell({ samples, name }: { samples: ResultSummary[]; name: ReactNode }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const linkTo = useResultLink();
  const telling = samples.find(({ outcome }) => outcome !== 'pass') ?? samples[0];
  const nameOf = ({ outcome }: ResultSummary): string => common(`outcome.${outcome ?? 'open'}`);
  return (
    <Table.Td className={classes.cell} data-outcome={telling?.outcome} data-wide>
      <Box hiddenFrom="sm" fz="xs" mb={2}>
        {name}
      </Box>
      <Group gap={2} mb={4}>
        {samples.map((result) => (
          <Link key={result.id} to={linkTo(result.id)} preventScrollReset className={classes.sample}>
            <StateMark
              look={OUTCOME_LOOK[result.outcome ?? 'open']}
              label={`${t('sample', { sample: result.sample })}: ${nameOf(result)}`}
            />
            {samples.length === 1 && <span aria-hidden>{nameOf(result)}</span>}
          </Link>
        ))}
      </Group>
      {telling && <AnswerPreview result={telling} lines={3} />}
    </Table.Td>
  );
}

function Matrix({ run, cases }: { run: Run; cases: ResultSummary[][] }): ReactNode {
  const t = useText();
  const format = useFormat();
  const heads = run.variants.map(({ label, passRate }, index) => (
    <Group key={label} justify="space-between" wrap="nowrap" fz="sm" c="var(--mantine-color-text)">
      <SeriesName index={index}>{label}</SeriesName>
      {format.percent(passRate)}
    </Group>
  ));
  return (
    <DataTable
      label={t('matrix')}
      layout="fixed"
      wraps
      highlightOnHover={false}
      minWidth={230 * (heads.length + 1)}
      columns={[t('case'), ...heads]}
    >
      {cases.map(
        ([first, ...rest]) =>
          first && (
            <Table.Tr key={first.caseKey} className={classes.matrixRow}>
              <Table.Th scope="row" data-wide>
                <Group gap={6} fw={600} mih={24} mb={4}>
                  {first.caseKey}
                  {first.isReleaseCritical && <CriticalMark />}
                </Group>
                <Text size="sm" lineClamp={3} c="dimmed">
                  {first.prompt}
                </Text>
              </Table.Th>
              {run.variants.map(({ label }, index) => (
                <Cell
                  key={label}
                  name={<SeriesName index={index}>{label}</SeriesName>}
                  samples={[first, ...rest].filter(({ variant }) => variant === label)}
                />
              ))}
            </Table.Tr>
          ),
      )}
    </DataTable>
  );
}

export function MatrixTab(): ReactNode {
  const t = useText();
  const common = useCommonText();
  const run = useRun();
  const show = useUrlState().oneOf('show', SHOWS);
  const limit = clamp(Math.floor(RESULTS_PER_PAGE / (run.variants.length * run.samples)), 1, 25);
  const results = useResults(run.id, { ...useCaseFilter(), ...(show && FILTERS[show]), wholeCases: 'true', limit });
  const cases = [...Map.groupBy(results.data?.items ?? [], ({ caseKey }) => caseKey).values()];
  return (
    <>
      <Group gap="xs">
        <SegmentFilter
          name="show"
          label={t('show')}
          data={[{ value: '', label: common('all') }, ...SHOWS.map((value) => ({ value, label: t(`show.${value}`) }))]}
        />
        <CaseFilters run={run} />
      </Group>
      <Section flush aria-busy={results.isPlaceholderData}>
        <Loaded query={results}>
          {(page) =>
            cases.length === 0 ? (
              <NoMatch />
            ) : (
              <>
                <Matrix run={run} cases={cases} />
                <Pager page={{ ...page, items: cases }} limit={limit} />
              </>
            )
          }
        </Loaded>
      </Section>
      <ResultDrawer run={run} ids={cases.flat().map(({ id }) => id)} />
    </>
  );
}
