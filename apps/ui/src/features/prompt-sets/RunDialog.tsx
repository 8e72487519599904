import { Alert, Radio, Select, Stack, Text } from '@mantine/core';
import { RunRequest, type Agent } from '@pxchat/contracts';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api, read, runPath, useAction } from '../../shared';
import { FormDialog, NumberField, useEditor } from '../../shared/form';
import type { SetDialogProps } from './SetDialogs';
import { useText } from './texts';

const TARGETS = ['main', 'branch', 'ab'] as const;
const AB_SAMPLES = 3;

type Choices = { target: (typeof TARGETS)[number]; branch?: string; samples?: number | '' };

export function RunDialog({ set, agent, onClose }: SetDialogProps & { agent: Agent }): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const editor = useEditor<Choices>({ target: 'main', branch: agent.branches.at(-1)?.id });
  const { target, branch, samples = target === 'ab' ? AB_SAMPLES : 1 } = editor.values;
  const [onMain, onBranch] = [{ agent: agent.id }, { agent: agent.id, branch }];
  const variants = { main: [onMain], branch: [onBranch], ab: [onMain, onBranch] }[target];
  const start = useAction(
    (body: RunRequest) => read(api.POST('/api/suites/{slug}/runs', { params: { path: { slug: set.suite } }, body })),
    { inlineError: true, onSuccess: ({ id }) => void navigate(runPath(id)) },
  );
  const submit = (): void => {
    const baseline = target === 'ab' ? 'first-variant' : undefined;
    const body = editor.parse(RunRequest, { variants, samples: samples === '' ? null : samples, baseline });
    if (body) start.mutate(body);
  };
  const hasBranches = agent.branches.length > 0;
  const answers = set.prompt_count * variants.length * Number(samples);
  return (
    <FormDialog
      title={t('runTitle')}
      submit={t('start')}
      isDirty={false}
      action={start}
      onSubmit={submit}
      onClose={onClose}
    >
      <Radio.Group label={t('target')} description={!hasBranches && t('noBranch')} {...editor.field('target')}>
        <Stack gap="xs" my={4}>
          {TARGETS.map((value) => (
            <Radio key={value} value={value} label={t(`target.${value}`)} disabled={value !== 'main' && !hasBranches} />
          ))}
        </Stack>
      </Radio.Group>
      {target !== 'main' && (
        <Select
          label={t('branch')}
          allowDeselect={false}
          data={agent.branches.map(({ id, name }) => ({ value: id, label: name }))}
          {...editor.field('branch')}
        />
      )}
      {target !== 'main' && agent.branches.some(({ id, behind }) => id === branch && behind > 0) && (
        <Alert color="yellow" icon={<IconAlertTriangle />}>
          {t('behind')}
        </Alert>
      )}
      <NumberField label={t('repeats')} description={t('repeatsHint')} {...editor.field('samples')} value={samples} />
      {Number.isInteger(answers) && answers > 0 && <Text size="sm">{t('estimate', { count: answers })}</Text>}
    </FormDialog>
  );
}
