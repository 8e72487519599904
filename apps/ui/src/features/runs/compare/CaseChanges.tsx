import { Accordion, Anchor, Box, Button, Group, Text } from '@mantine/core';
import { type CaseChange, COUNT_OF, Outcome, type ResultDetail, type ResultSummary } from '@pxchat/contracts';
import { IconArrowRight } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link, type To } from 'react-router';
import {
  Loaded,
  Loading,
  OUTCOME_LOOK,
  OutcomeBadge,
  PlainText,
  runPath,
  Section,
  StateBadge,
  useCommonText,
  useFormat,
  useSay,
} from '../../../shared';
import { TextDiff } from '../../../shared/TextDiff';
import { resultQuery, resultsQuery } from '../queries';
import { RESULT, useResultLink } from '../result/link';
import { useText } from './texts';

const STEP = 10;

interface Side {
  name: string;
  /** Missing where the side is a file, which holds no answers. */
  runId: string | undefined;
  variant: string;
}
export type Sides = Record<'base' | 'candidate', Side>;

type Kind = 'regressions' | 'improvements' | 'undecided';

/** The sample that shows the change: one that passed on the better side, and one that did not on the other. */
function useTelling({ runId = '', variant }: Side, caseKey: string, wantsPass: boolean): ResultSummary | undefined {
  const { data } = useQuery({ ...resultsQuery(runId, { caseKey, variant, limit: 100 }), enabled: runId !== '' });
  return data?.items.find(({ machineOutcome }) => (machineOutcome === 'pass') === wantsPass) ?? data?.items[0];
}

function SideOutcome({ side: { counts } }: { side: CaseChange['base'] }): ReactNode {
  const common = useCommonText();
  const worst = Outcome.options.find((outcome) => outcome !== 'pass' && counts[COUNT_OF[outcome]] > 0);
  const outcome = counts.passed === counts.planned ? 'pass' : (worst ?? null);
  if (counts.planned === 1) return <OutcomeBadge outcome={outcome} />;
  return (
    <StateBadge look={OUTCOME_LOOK[outcome ?? 'open']}>
      {common('outcome.pass')} {counts.passed}/{counts.planned}
    </StateBadge>
  );
}

function Header({
  name,
  result,
  side,
  to,
}: {
  name: string;
  result: ResultDetail;
  side: CaseChange['base'];
  to: To;
}): ReactNode {
  const t = useText();
  const { reviewedPass: pass, reviewedFail: fail } = side;
  return (
    <Group gap="2px 8px" fz="xs" mb={8} pb={6} style={{ borderBottom: '1px solid var(--app-line)' }}>
      <b>{name}</b>
      <OutcomeBadge outcome={result.machineOutcome} />
      {pass + fail > 0 && t('reviewed', { pass, fail })}
      <Anchor component={Link} to={to} preventScrollReset ml="auto">
        {t('openTrace')}
      </Anchor>
    </Group>
  );
}

function textOf({ turn }: ResultDetail): string {
  return turn?.answer ?? turn?.failure?.message ?? '';
}

interface RowProps {
  kind: Kind;
  change: CaseChange;
  sides: Sides;
}

function Answers({ kind, change, sides, candidateId }: RowProps & { candidateId: string }): ReactNode {
  const t = useText();
  const say = useSay();
  const linkTo = useResultLink();
  const baseId = useTelling(sides.base, change.baseCaseKey, kind !== 'improvements')?.id;
  const before = useQuery({ ...resultQuery(baseId ?? ''), enabled: baseId !== undefined });
  const candidate = useQuery(resultQuery(candidateId));

  const view = (after: ResultDetail, base?: ResultDetail): ReactNode => {
    const header = <Header name={sides.candidate.name} result={after} side={change.candidate} to={linkTo(after.id)} />;
    const { findings = [], rationale } = after.grade ?? {};
    const why = [rationale, ...findings.map(({ message }) => say(message))].filter(Boolean).join(' ');
    const footer = kind === 'regressions' && (
      <Text size="xs" c="var(--mantine-color-error)" mt="xs" lineClamp={3}>
        {why}
      </Text>
    );
    if (!base) {
      return (
        <>
          {header}
          <PlainText>{textOf(after)}</PlainText>
          {footer}
          <Text size="xs" c="dimmed" mt="xs">
            {t('noBaseAnswer')}
          </Text>
        </>
      );
    }
    const to = base.runId === after.runId ? linkTo(base.id) : `${runPath(base.runId, 'results')}?${RESULT}=${base.id}`;
    return (
      <TextDiff
        before={textOf(base)}
        after={textOf(after)}
        beforeHeader={<Header name={sides.base.name} result={base} side={change.base} to={to} />}
        afterHeader={header}
        afterFooter={footer}
      />
    );
  };
  return (
    <Loaded query={candidate}>
      {(after) => (sides.base.runId ? <Loaded query={before}>{(base) => view(after, base)}</Loaded> : view(after))}
    </Loaded>
  );
}

function Row({ isOpen, ...props }: RowProps & { isOpen: boolean }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { kind, change, sides } = props;
  const candidate = useTelling(sides.candidate, change.caseKey, kind === 'improvements');
  return (
    <Accordion.Item value={change.caseKey}>
      <Accordion.Control>
        <Group gap="4px 16px" justify="space-between" fz="sm" pr="xs">
          <Box miw={0} flex="1 1 260px">
            <Group gap={8}>
              <b>{change.caseKey}</b>
              {change.isReleaseCritical && (
                <Text span size="xs" fw={600} c="var(--mantine-color-anchor)">
                  {common('releaseCritical')}
                </Text>
              )}
            </Group>
            <Text size="sm" c="dimmed" lineClamp={isOpen ? 4 : 1} mih="1lh">
              {candidate?.prompt}
            </Text>
          </Box>
          <Group gap={6} wrap="nowrap">
            <SideOutcome side={change.base} />
            <IconArrowRight size={14} role="img" aria-label={t('becomes')} />
            <SideOutcome side={change.candidate} />
          </Group>
        </Group>
      </Accordion.Control>
      <Accordion.Panel>
        {isOpen && (candidate ? <Answers {...props} candidateId={candidate.id} /> : <Loading />)}
      </Accordion.Panel>
    </Accordion.Item>
  );
}

export function CaseChanges({ kind, changes, sides }: { kind: Kind; changes: CaseChange[]; sides: Sides }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const [shown, setShown] = useState(STEP);
  const [open, setOpen] = useState(kind === 'regressions' ? changes.slice(0, 1).map(({ caseKey }) => caseKey) : []);
  if (changes.length === 0 && kind !== 'regressions') return null;
  return (
    <Section title={`${t(kind)} (${format.number(changes.length)})`} flush>
      {changes.length === 0 && (
        <Text size="sm" c="dimmed" px="md" pb="md">
          {t('noRegressions')}
        </Text>
      )}
      <Accordion
        multiple
        value={open}
        onChange={setOpen}
        transitionDuration={0}
        styles={{ item: { borderBottom: 0, borderTop: '1px solid var(--app-line)' }, label: { paddingBlock: 10 } }}
      >
        {changes.slice(0, shown).map((change) => (
          <Row key={change.caseKey} kind={kind} change={change} sides={sides} isOpen={open.includes(change.caseKey)} />
        ))}
      </Accordion>
      {changes.length > shown && (
        <Button variant="subtle" fullWidth radius={0} onClick={() => setShown(shown + 2 * STEP)}>
          {common('showMore')}
        </Button>
      )}
    </Section>
  );
}
