import { Group } from '@mantine/core';
import { COUNT_OF, FailureSummary, Outcome } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import {
  Loaded,
  NoMatch,
  Pager,
  Section,
  SegmentFilter,
  SelectFilter,
  useCommonText,
  useFormat,
  useUrlState,
} from '../../../shared';
import { useResults, useRun } from '../queries';
import { ResultDrawer } from '../result/ResultDrawer';
import { CaseFilters, useCaseFilter } from './parts';
import { ResultTable } from './ResultTable';
import { useText } from './texts';

const LIMIT = 50;
const CAUSES = FailureSummary.shape.causes.element.shape.cause.options;

export function ResultsTab(): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const run = useRun();
  const url = useUrlState();
  const labels = run.variants.map(({ label }) => label);
  const outcome = url.oneOf('outcome', Outcome.options);
  const results = useResults(run.id, {
    ...useCaseFilter(),
    outcome,
    variant: url.oneOf('variant', labels),
    cause: url.oneOf('cause', CAUSES),
    limit: LIMIT,
  });
  const outcomes = Outcome.options
    .filter((value) => value === outcome || run.counts[COUNT_OF[value]] > 0)
    .map((value) => ({ value, label: `${common(`outcome.${value}`)} ${format.number(run.counts[COUNT_OF[value]])}` }));
  return (
    <>
      <Group gap="xs">
        <SegmentFilter name="outcome" label={t('outcome')} data={[{ value: '', label: common('all') }, ...outcomes]} />
        <CaseFilters run={run} />
        {labels.length > 1 && <SelectFilter name="variant" label={common('variant')} data={labels} />}
        <SelectFilter
          name="cause"
          label={t('cause')}
          data={CAUSES.map((value) => ({ value, label: t(`cause.${value}`) }))}
        />
      </Group>
      <Section flush aria-busy={results.isPlaceholderData}>
        <Loaded query={results}>
          {(page) =>
            page.items.length === 0 ? (
              <NoMatch />
            ) : (
              <>
                <ResultTable run={run} results={page.items} />
                <Pager page={page} limit={LIMIT} />
              </>
            )
          }
        </Loaded>
      </Section>
      <ResultDrawer run={run} ids={results.data?.items.map(({ id }) => id) ?? []} />
    </>
  );
}
