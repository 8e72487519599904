import { Alert, Button, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { Readiness, Run, RunRequest } from '@pxchat/contracts';
import { IconAlertTriangle, IconPlayerPlayFilled } from '@tabler/icons-react';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, ErrorAlert, Figure, read, ReadinessChecks, Section, useCan, useFormat } from '../../shared';
import type { Editor } from '../../shared/form';
import { ModelDialog } from '../models/ModelDialog';
import { judgeRole, useChoices } from './choices';
import { useSelectedCount } from './SelectionSection';
import type { Settings } from './settings';
import { useText } from './texts';

interface StartPanelProps {
  slug: string;
  editor: Editor<Settings>;
  start: UseMutationResult<Run, Error, RunRequest>;
  /** Passes the request on, if the form is valid. */
  send: (to: (request: RunRequest) => void) => void;
}

/** From the number of cases alone. It lacks the earlier turns that run as context, which a check adds. */
function estimate(cases: number, { variants, samples, grading }: Settings): Readiness['estimate'] {
  const results = cases * variants.length * (Number.isInteger(samples) && samples > 0 ? samples : 0);
  return { cases, results, agentTurns: results, judgeCalls: grading === 'match' ? 0 : results };
}

export function StartPanel({ slug, editor, start, send }: StartPanelProps): ReactNode {
  const t = useText();
  const format = useFormat();
  const { values } = editor;
  const cases = useSelectedCount(slug, values.selection);
  const asked = JSON.stringify({ ...values, description: undefined });
  // It calls real models, so it runs only when asked for.
  const check = useMutation({
    mutationFn: ({ body }: { body: RunRequest; asked: string }) =>
      read(api.POST('/api/suites/{slug}/readiness', { params: { path: { slug } }, body })),
  });
  const checked = check.variables?.asked === asked ? check.data : undefined;
  const figures = checked?.estimate ?? (cases === undefined ? null : estimate(cases, values));
  const checkButton = (
    <Button
      variant="default"
      size="xs"
      loading={check.isPending}
      onClick={() => send((body) => check.mutate({ body, asked }))}
    >
      {t('check')}
    </Button>
  );
  return (
    <>
      <Section title={t('thisRun')} description={t('estimateNote')}>
        <Stack>
          <SimpleGrid cols={2} verticalSpacing="xs">
            {(['cases', 'results', 'agentTurns', 'judgeCalls'] as const).map((name) => (
              <Figure key={name} label={t(name)} value={figures ? format.number(figures[name]) : '–'} />
            ))}
          </SimpleGrid>
          <TextInput label={t('note')} placeholder={t('notePlaceholder')} {...editor.optional('description')} />
          <MissingModel settings={values} />
          <ErrorAlert error={start.error} />
          <Button
            size="md"
            leftSection={<IconPlayerPlayFilled size={16} />}
            loading={start.isPending}
            onClick={() => send(start.mutate)}
          >
            {t('start')}
          </Button>
        </Stack>
      </Section>
      <Section title={t('readiness')} actions={checkButton}>
        <ErrorAlert error={check.error} />
        {checked ? (
          <ReadinessChecks checks={checked.checks} />
        ) : (
          <Text size="xs" c="dimmed">
            {t(check.data ? 'outdated' : 'readinessLead')}
          </Text>
        )}
      </Section>
    </>
  );
}

/** The commonest reason for a blocked start, which can be seen without calling anything and mended on the spot. */
function MissingModel({ settings: { variants, grading, judge } }: { settings: Settings }): ReactNode {
  const t = useText();
  const isAdmin = useCan('admin');
  const [isConnecting, dialog] = useDisclosure();
  const { isLoaded, agentOf, defaultModel } = useChoices();
  const lacksModel = variants.some((variant) => {
    const agent = agentOf(variant);
    return agent?.kind === 'pi' && !(variant.model ?? agent.model ?? defaultModel('chat'));
  });
  const lacksJudge = grading !== 'match' && !(judge ?? defaultModel(judgeRole(grading)));
  return (
    <>
      {isLoaded && (lacksModel || lacksJudge) && (
        <Alert color="yellow" icon={<IconAlertTriangle />}>
          {t(lacksModel ? 'noModel' : 'noJudge')}
          {isAdmin && (
            <Button display="block" variant="default" size="xs" mt="xs" onClick={dialog.open}>
              {t('connectModel')}
            </Button>
          )}
        </Alert>
      )}
      {isConnecting && <ModelDialog allowsNavigation onClose={dialog.close} />}
    </>
  );
}
