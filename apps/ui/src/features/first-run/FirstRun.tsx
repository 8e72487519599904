import { Button, Group, SimpleGrid, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { useDisclosure, useLocalStorage } from '@mantine/hooks';
import { lazy, Suspense, type ReactNode } from 'react';
import { Link } from 'react-router';
import { OUTCOME_LOOK, runPath, Section, StateMark, suitePath, useCan } from '../../shared';
import { useProgress, type Progress } from './progress';
import { useText } from './texts';

// Most visits to the overview never open it.
const ModelDialog = lazy(async () => ({ default: (await import('../models/ModelDialog')).ModelDialog }));

interface Step {
  name: 'model' | 'cases' | 'run' | 'baseline';
  isDone: boolean;
  /** The first is the main one. A step that waits for an earlier one has none. */
  actions: { label: string; to?: string; onClick?: () => void }[];
  note?: string;
}

/** The way from an empty workspace, or the demo, to a baseline on the team's own model and cases. */
export function FirstRun(): ReactNode {
  const [isHidden, setHidden] = useLocalStorage({
    key: 'pxchat.firstRunHidden',
    defaultValue: false,
    getInitialValueInEffect: false,
  });
  return useCan('querier') && !isHidden && <Guide onHide={() => setHidden(true)} />;
}

function Guide({ onHide }: { onHide: () => void }): ReactNode {
  const progress = useProgress();
  const [isConnecting, dialog] = useDisclosure();
  return (
    <>
      {progress && !progress.hasBaseline && <Steps progress={progress} onConnect={dialog.open} onHide={onHide} />}
      <Suspense>{isConnecting && <ModelDialog onClose={dialog.close} />}</Suspense>
    </>
  );
}

function useSteps({ hasModel, hasJudge, suite, run }: Progress, onConnect: () => void): Step[] {
  const t = useText();
  const isAdmin = useCan('admin');
  const connect = hasModel
    ? { label: t('chooseDefaults'), to: '/internals/models' }
    : { label: t('connect'), onClick: onConnect };
  const agents = { label: t('agents'), to: '/evals/agents' };
  return [
    { name: 'model', isDone: hasJudge, actions: isAdmin ? [connect] : [], note: isAdmin ? undefined : t('needsAdmin') },
    {
      name: 'cases',
      isDone: Boolean(suite?.activeCases),
      actions: [
        { label: t('import'), to: suite ? suitePath(suite.slug, 'import') : '/evals/import' },
        { label: t('write'), to: suite ? suitePath(suite.slug, 'cases') : '/evals/suites' },
      ],
    },
    {
      name: 'run',
      isDone: run !== undefined,
      actions: suite?.activeCases ? [{ label: t('newRun'), to: suitePath(suite.slug, 'runs/new') }, agents] : [],
    },
    { name: 'baseline', isDone: false, actions: run ? [{ label: t('openRun'), to: runPath(run.id) }] : [] },
  ];
}

function Steps({
  progress,
  onConnect,
  onHide,
}: {
  progress: Progress;
  onConnect: () => void;
  onHide: () => void;
}): ReactNode {
  const t = useText();
  const steps = useSteps(progress, onConnect);
  const next = steps.find(({ isDone, actions }) => !isDone && actions.length > 0);
  return (
    <Section
      title={t(progress.hasDemo ? 'titleAfterDemo' : 'title')}
      description={t('progress', { done: steps.filter(({ isDone }) => isDone).length, total: steps.length })}
      actions={
        <Button variant="subtle" color="gray" size="xs" onClick={onHide}>
          {t('hide')}
        </Button>
      }
    >
      <SimpleGrid component="ol" cols={{ base: 1, xs: 2, md: 4 }} spacing="xl" verticalSpacing="lg" m={0} p={0}>
        {steps.map((step, index) => (
          <StepItem key={step.name} step={step} number={index + 1} isNext={step === next} />
        ))}
      </SimpleGrid>
    </Section>
  );
}

function StepItem({ step, number, isNext }: { step: Step; number: number; isNext: boolean }): ReactNode {
  const t = useText();
  const { name, isDone, actions, note } = step;
  return (
    <Group component="li" gap="sm" wrap="nowrap" align="stretch" aria-current={isNext ? 'step' : undefined}>
      {isDone ? (
        <StateMark look={OUTCOME_LOOK.pass} label={t('done')} size={24} />
      ) : (
        <ThemeIcon size={24} radius="xl" variant={isNext ? 'filled' : 'default'} fz="xs" fw={600}>
          {number}
        </ThemeIcon>
      )}
      <Stack gap={4} pt={2} miw={0}>
        <Title order={3}>{t(name)}</Title>
        <Text size="xs" c="dimmed">
          {t(`${name}Lead`)} {!isDone && note}
        </Text>
        {!isDone && actions.length > 0 && (
          <Group gap={6} mt="auto" pt={6}>
            {actions.map(({ label, to, onClick }, index) => (
              <Button
                key={label}
                size="xs"
                variant={isNext && index === 0 ? 'filled' : 'default'}
                renderRoot={to === undefined ? undefined : (root) => <Link to={to} {...root} />}
                onClick={onClick}
              >
                {label}
              </Button>
            ))}
          </Group>
        )}
      </Stack>
    </Group>
  );
}
