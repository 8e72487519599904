import { Alert, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { Axis, type Criteria, type Grade, type ResultDetail } from '@pxchat/contracts';
import { IconQuestionMark } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import {
  Bars,
  CodeBlock,
  OUTCOME_LOOK,
  OutcomeBadge,
  PlainText,
  StateMark,
  useCommonText,
  useFormat,
  useSay,
} from '../../../shared';
import { Block, Fold } from './Block';
import { useText } from './texts';

export function Grading({ grade, criteria }: { grade: Grade; criteria: Criteria | undefined }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const say = useSay();
  const format = useFormat();
  const { verdict, confidence, scores, rationale, findings, failure, rawReply } = grade;
  const opinion = [
    verdict && t('ownVerdict', { verdict: common(`outcome.${verdict}`) }),
    confidence !== null && t('confidence', { value: format.percent(confidence) }),
  ];
  const remark = (text: string): ReactNode => (
    <Text size="xs" c="dimmed">
      {text}
    </Text>
  );
  return (
    <Block label={t('grading')} look="framed" aside={opinion.filter(Boolean).join(' · ')}>
      <SimpleGrid cols={{ base: 1, sm: scores ? 2 : 1 }} spacing="xl" verticalSpacing="md">
        <Stack gap="xs" miw={0}>
          {failure && (
            <Alert color="violet" icon={<IconQuestionMark />} title={t('noVerdict')}>
              <PlainText>{failure.message}</PlainText>
            </Alert>
          )}
          {rationale ? <PlainText>{rationale}</PlainText> : grade.outcome === 'pass' && <OutcomeBadge outcome="pass" />}
          {findings.map(({ message }, index) => (
            <Group key={index} gap={8} wrap="nowrap" align="flex-start">
              <StateMark look={OUTCOME_LOOK.fail} label={common('outcome.fail')} />
              <Text size="sm" miw={0}>
                {say(message)}
              </Text>
            </Group>
          ))}
          {verdict === 'pass' && grade.outcome === 'fail' && remark(t('disagrees'))}
          {grade.ungrounded && remark(t('ungrounded'))}
          {rawReply !== null && (
            <Fold label={t('rawReply')} open={failure !== null}>
              <CodeBlock value={rawReply} />
            </Fold>
          )}
        </Stack>
        {scores && (
          <div>
            <Bars
              rows={Axis.options.map((axis) => {
                const minimum = criteria?.minScores[axis] ?? 1;
                const color = scores[axis] < minimum ? 'red' : 'blue';
                return {
                  label: common(`axis.${axis}`),
                  mark: minimum > 1 ? minimum / 5 : undefined,
                  bars: [{ share: scores[axis] / 5, text: `${scores[axis]} / 5`, color }],
                };
              })}
            />
          </div>
        )}
      </SimpleGrid>
    </Block>
  );
}

export function Reviews({ result: { reviews, machineOutcome } }: { result: ResultDetail }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  if (reviews.length === 0) return null;
  return (
    <Block
      label={t('reviews')}
      look="framed"
      aside={t('machine', { outcome: common(`outcome.${machineOutcome ?? 'open'}`) })}
    >
      <Stack gap="sm">
        {reviews.map(({ verdict, by, at, note, isSpotCheck }, index) => (
          <div key={index}>
            <Group gap="xs" mb={note ? 4 : 0}>
              <OutcomeBadge outcome={verdict} />
              <Text size="xs" c="dimmed">
                {[by, format.dateTime(at), isSpotCheck && t('spotCheck')].filter(Boolean).join(' · ')}
              </Text>
            </Group>
            <PlainText>{note}</PlainText>
          </div>
        ))}
      </Stack>
    </Block>
  );
}
