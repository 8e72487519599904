import { Anchor, Code, SimpleGrid, Stack } from '@mantine/core';
import { isPiSetup, OFFLINE, type Manifest, type Run, type Variant } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import {
  CodeBlock,
  Facts,
  Loaded,
  OfflineBadge,
  Section,
  StatusBadge,
  useCommonText,
  useFormat,
  useSay,
} from '../../../shared';
import { useManifest, useRun } from '../queries';
import { Fold } from '../result/Block';
import { useText } from './texts';

function Execution({ run }: { run: Run }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const say = useSay();
  const format = useFormat();
  const { id, startedAt, finishedAt, stopReason, budgetUsd, temporalUrl } = run;
  const workflow = temporalUrl && (
    <Anchor href={temporalUrl} target="_blank" rel="noreferrer">
      {t('temporal')}
    </Anchor>
  );
  return (
    <Section title={t('execution')}>
      <Facts
        items={[
          [t('id'), <Code key="id">{id}</Code>],
          [t('status'), <StatusBadge key="status" status={run.status} />],
          [t('stopReason'), stopReason && say(stopReason.message)],
          [t('created'), format.dateTime(run.createdAt)],
          [t('started'), startedAt && format.dateTime(startedAt)],
          [t('finished'), finishedAt && format.dateTime(finishedAt)],
          [t('took'), startedAt && finishedAt && format.duration(Date.parse(finishedAt) - Date.parse(startedAt))],
          [t('concurrency'), format.number(run.concurrency)],
          [t('agentCost'), format.usd(run.cost.agentUsd)],
          [t('judgeCost'), format.usd(run.cost.judgeUsd)],
          [common('settings.budget'), budgetUsd === null ? common('none') : format.usd(budgetUsd)],
          [t('workflow'), workflow],
          [t('command'), <Code key="command">pxeval runs get {id}</Code>],
        ]}
      />
    </Section>
  );
}

function Frozen({ run, manifest }: { run: Run; manifest: Manifest }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const { judge, today } = manifest;
  return (
    <Section title={t('frozen')} description={t('frozenLead')}>
      <Stack gap="sm">
        <Facts
          items={[
            [common('preset'), run.preset],
            [common('mode'), common(`mode.${run.mode}`)],
            [common('language'), common(`lang.${run.lang}`)],
            [common('samples'), format.number(run.samples)],
            [common('grading'), common(`grading.${run.grading}`)],
            [common('judge'), judge && `${judge.name} (${judge.model})`],
            [common('criteria'), manifest.criteriaName],
            [
              common('releaseGate'),
              common('settings.minPassRate', { rate: format.percent(manifest.gate.minPassRate) }),
            ],
            [t('today'), `${today.date} (${today.timeZone})`],
            [t('revision'), manifest.sourceRevision],
            [t('generation'), manifest.knowledgeGeneration],
          ]}
        />
        <Fold label={t('manifest')}>
          <CodeBlock value={manifest} />
        </Fold>
      </Stack>
    </Section>
  );
}

function VariantFacts({ variant: { label, agent, model, setup, signals } }: { variant: Variant }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const own = isPiSetup(setup) ? setup : null;
  const parameters = Object.keys(model?.parameters ?? {}).length > 0 ? <CodeBlock value={model?.parameters} /> : null;
  return (
    <Section title={`${common('variant')}: ${label}`} actions={model?.api === OFFLINE && <OfflineBadge />}>
      <Facts
        items={[
          [t('agent'), `${agent.name}${agent.branch ? `@${agent.branch.name}` : ''} v${agent.version}`],
          [t('model'), model ? `${model.name} (${model.model})` : t('external')],
          [t('parameters'), parameters],
          [t('tools'), own && (format.list(own.tools) || common('none'))],
          [t('signals'), own && (format.list(signals.map(({ name }) => name)) || common('none'))],
          [t('systemPrompt'), own?.systemPrompt ? <CodeBlock key="prompt" value={own.systemPrompt} /> : null],
        ]}
      />
    </Section>
  );
}

export function DetailsTab(): ReactNode {
  const run = useRun();
  return (
    <Loaded query={useManifest(run.id)}>
      {(manifest) => (
        <>
          <SimpleGrid cols={{ base: 1, md: 2 }}>
            <Execution run={run} />
            <Frozen run={run} manifest={manifest} />
          </SimpleGrid>
          {manifest.variants.map((variant) => (
            <VariantFacts key={variant.label} variant={variant} />
          ))}
        </>
      )}
    </Loaded>
  );
}
