import { Code, Group, Stack, Table, Text, Timeline } from '@mantine/core';
import type { Citation, ResultDetail, SentSignal, Tokens, TraceStep } from '@pxchat/contracts';
import { IconAlertTriangle, IconBulb, IconMessage, IconTool } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { CodeBlock, DataTable, Facts, OutcomeBadge, PlainText, useCommonText, useFormat } from '../../../shared';
import { Block, Fold } from './Block';
import { useText } from './texts';

/** A tool result longer than this starts folded, so that the steps stay in view. */
const OPEN_CHARS = 1200;

function Nothing({ children }: { children: string }): ReactNode {
  return (
    <Text size="sm" c="dimmed" py="md">
      {children}
    </Text>
  );
}

export function Trace({ steps }: { steps: TraceStep[] }): ReactNode {
  const t = useText();
  const format = useFormat();
  if (steps.length === 0) return <Nothing>{t('noTrace')}</Nothing>;
  const item = (step: TraceStep, index: number): ReactNode => {
    if (step.type !== 'tool') {
      const Mark = step.type === 'reasoning' ? IconBulb : IconMessage;
      return (
        <Timeline.Item key={index} bullet={<Mark size={14} />} title={t(`step.${step.type}`)}>
          <PlainText>{step.text}</PlainText>
        </Timeline.Item>
      );
    }
    const Mark = step.isError ? IconAlertTriangle : IconTool;
    const title = (
      <Group gap="xs">
        <Code fw={650}>{step.name}</Code>
        {step.isError && <OutcomeBadge outcome="error" />}
        <Text size="xs" c="dimmed">
          {format.duration(step.ms)}
        </Text>
      </Group>
    );
    return (
      <Timeline.Item key={index} bullet={<Mark size={14} />} title={title}>
        <Stack gap={6}>
          <Fold label={t('arguments')} open>
            <CodeBlock value={step.arguments} />
          </Fold>
          <Fold label={t('returned')} open={step.result.length < OPEN_CHARS}>
            <CodeBlock value={step.result} />
          </Fold>
        </Stack>
      </Timeline.Item>
    );
  };
  return (
    <Timeline bulletSize={26} lineWidth={1} styles={{ itemTitle: { fontWeight: 600, marginBottom: 8, paddingTop: 4 } }}>
      {steps.map(item)}
    </Timeline>
  );
}

export function Citations({ citations }: { citations: Citation[] }): ReactNode {
  const t = useText();
  if (citations.length === 0) return <Nothing>{t('noCitations')}</Nothing>;
  return citations.map(({ source, text }, index) => (
    <Block key={index} label={source} look="framed">
      <PlainText>{text}</PlainText>
    </Block>
  ));
}

export function Signals({ sent, expected }: { sent: SentSignal[]; expected: string[] | null }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const signals = sent.map(({ id, name, payload }) => (
    <Stack key={id} gap={4} mb={6}>
      <b>{name}</b>
      {payload !== undefined && <CodeBlock value={payload} />}
    </Stack>
  ));
  return (
    <Facts
      items={[
        [t('expectedSignals'), expected === null ? t('notChecked') : format.list(expected) || common('none')],
        [t('sentSignals'), sent.length > 0 ? signals : common('none')],
      ]}
    />
  );
}

export function Usage({ result: { turn, grade } }: { result: ResultDetail }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  if (!turn) return <Nothing>{t('notYet')}</Nothing>;
  const tokens = (kind: keyof Tokens): (string | undefined)[] => [
    t(`tokens.${kind}`),
    ...[turn, grade].map((call) => (call?.tokens ? format.number(call.tokens[kind]) : undefined)),
  ];
  const rows = [
    [t('cost'), format.usd(turn.costUsd), grade && format.usd(grade.costUsd)],
    ...(['input', 'cached', 'cacheWrite', 'output'] as const).map(tokens),
    [t('time.totalMs'), format.duration(turn.timing.totalMs), grade && format.duration(grade.ms)],
    ...(['modelMs', 'toolMs', 'queryMs'] as const).map((part) => [
      t(`time.${part}`),
      format.duration(turn.timing[part]),
    ]),
  ];
  return (
    <DataTable
      label={t('tab.usage')}
      minWidth={300}
      verticalSpacing={6}
      columns={[t('measure'), t('agent'), common('judge')]}
    >
      {rows.map(([label, agent, judge]) => (
        <Table.Tr key={label}>
          <Table.Td c="dimmed">{label}</Table.Td>
          <Table.Td>{agent ?? '–'}</Table.Td>
          <Table.Td>{judge ?? '–'}</Table.Td>
        </Table.Tr>
      ))}
    </DataTable>
  );
}
