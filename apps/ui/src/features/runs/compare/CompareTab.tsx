import { Group, SegmentedControl } from '@mantine/core';
import type { CompareRequest, Run } from '@pxchat/contracts';
import { IconArrowsDiff, IconHourglass } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api, Empty, ErrorAlert, Loaded, Loading, read, Section, useUrlState } from '../../../shared';
import { isActive, runQuery, useBases, useManifest, useRun, type Bases } from '../queries';
import { FileChoice, RunChoice, VariantChoice, type BaselineFile } from './choice';
import { ComparisonView, type BaseSide } from './ComparisonView';
import { useText } from './texts';

const KINDS = ['baseline', 'previous', 'variant', 'run', 'file'] as const;
type Kind = (typeof KINDS)[number];

function Result({ run, request, base }: { run: Run; request: CompareRequest; base: BaseSide }): ReactNode {
  const reference = typeof request.base === 'string' ? request.base : request.base.runId;
  const comparisons = useQuery({
    // A file's content would make the key as large as the file.
    queryKey: ['comparison', { ...request, base: reference }],
    queryFn: () => read(api.POST('/api/comparisons', { body: request })),
    refetchOnWindowFocus: false,
  });
  return (
    <Loaded query={comparisons}>
      {([comparison]) =>
        comparison && (
          <ComparisonView
            key={[reference, request.baseVariant, request.candidateVariant].join()}
            run={run}
            base={base}
            comparison={comparison}
          />
        )
      }
    </Loaded>
  );
}

function Compare({ run, bases }: { run: Run; bases: Bases }): ReactNode {
  const t = useText();
  const url = useUrlState();
  const manifest = useManifest(run.id).data;
  const [file, setFile] = useState<BaselineFile>();
  const own = run.variants.map(({ label }) => label);
  const kinds = KINDS.filter((kind) => kind !== 'variant' || own.length > 1);
  const fallback: Kind =
    own.length > 1 ? 'variant' : bases.baselineId ? 'baseline' : bases.previousId ? 'previous' : 'run';
  const kind = url.oneOf('base', kinds) ?? fallback;

  // A run that was gated against a file keeps that file, and the run behind it may never have been here.
  const gated = run.gate.baseline[0];
  const isKeptFile =
    kind === 'baseline' && gated !== undefined && ![run.id, manifest?.baselineRunId].includes(gated.runId);
  const ids = {
    baseline: bases.baselineId,
    previous: bases.previousId,
    variant: run.id,
    run: url.get('run'),
    file: undefined,
  };
  const id = isKeptFile ? undefined : ids[kind];
  const stored = useQuery({ ...runQuery(id ?? ''), enabled: id !== undefined });
  const figures = kind === 'file' ? file?.figures : undefined;

  const baseLabels = (figures?.manifest ?? stored.data)?.variants.map(({ label }) => label) ?? [];
  const isWithin = id === run.id;
  const reference = url.oneOf('baseVariant', own) ?? manifest?.baselineVariant ?? own[0];
  const candidates = isWithin ? own.filter((label) => label !== reference) : own;
  const candidateVariant = url.oneOf('variant', candidates) ?? candidates[0];
  const baseVariant = isWithin
    ? reference
    : (url.oneOf('baseVariant', baseLabels) ?? baseLabels.find((label) => label === candidateVariant) ?? baseLabels[0]);
  const base = figures ?? (isKeptFile ? 'baseline' : stored.data?.id);

  const body = (): ReactNode => {
    if (stored.error && !stored.data) return <ErrorAlert error={stored.error} />;
    if (stored.isLoading) return <Loading />;
    if (base) {
      const request = { base, candidate: run.id, baseVariant, candidateVariant };
      return <Result run={run} request={request} base={{ run: stored.data, fileName: figures && file?.name }} />;
    }
    const missing = kind === 'variant' ? 'run' : kind;
    return (
      <Section>
        <Empty icon={IconArrowsDiff} title={t(`none.${missing}`)} description={t(`noneLead.${missing}`)} />
      </Section>
    );
  };
  return (
    <>
      <Group gap="xs" align="flex-end">
        <SegmentedControl
          aria-label={t('with')}
          data={kinds.map((value) => ({ value, label: t(`base.${value}`) }))}
          value={kind}
          onChange={(value) => url.set({ base: value, run: null, baseVariant: null })}
        />
        {kind === 'run' && <RunChoice run={run} chosen={stored.data} />}
        {kind === 'file' && <FileChoice file={file} onChange={setFile} />}
        <VariantChoice name="baseVariant" label={t('baseVariant')} labels={baseLabels} value={baseVariant} />
        <VariantChoice name="variant" label={t('candidate')} labels={candidates} value={candidateVariant} />
      </Group>
      {body()}
    </>
  );
}

export function CompareTab(): ReactNode {
  const t = useText();
  const run = useRun();
  const bases = useBases(run);
  if (!isActive(run)) return bases ? <Compare run={run} bases={bases} /> : <Loading />;
  return (
    <Section>
      <Empty icon={IconHourglass} title={t('going')} description={t('goingLead')} />
    </Section>
  );
}
