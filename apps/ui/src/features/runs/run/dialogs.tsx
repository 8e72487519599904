import { Alert, Radio, Select, Stack, Text } from '@mantine/core';
import { Grading, OFFLINE, Rejudge, Resume, type PinBaseline, type Run } from '@pxchat/contracts';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import {
  api,
  read,
  runCost,
  runPath,
  useAction,
  useCommonText,
  useCriteriaSets,
  useFormat,
  useModels,
} from '../../../shared';
import { FormDialog, NumberField, useEditor } from '../../../shared/form';
import { isActive } from '../queries';
import { useText } from './texts';

interface DialogProps {
  run: Run;
  onClose: () => void;
}

export function ResumeDialog({ run, onClose }: DialogProps): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const editor = useEditor<Resume>({ budgetUsd: run.budgetUsd, concurrency: run.concurrency });
  const resume = useAction(
    (body: Resume) => api.POST('/api/runs/{id}/resume', { params: { path: { id: run.id } }, body }),
    { onSuccess: onClose, inlineError: true },
  );
  const submit = (): void => {
    const body = editor.parse(Resume);
    if (body) resume.mutate(body);
  };
  return (
    <FormDialog
      title={t(isActive(run) ? 'limits' : 'resumeTitle')}
      submit={isActive(run) ? undefined : t('resume')}
      isDirty={editor.isDirty}
      action={resume}
      onSubmit={submit}
      onClose={onClose}
    >
      <Text size="sm">{t('spent', { spent: format.usd(runCost(run)) })}</Text>
      <NumberField
        label={common('settings.budget')}
        description={t('budgetLead')}
        unit="USD"
        data-autofocus
        {...editor.nullable('budgetUsd')}
      />
      <NumberField label={t('concurrency')} {...editor.optional('concurrency')} />
    </FormDialog>
  );
}

export function RejudgeDialog({ run, onClose }: DialogProps): ReactNode {
  const t = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const { data: models = [] } = useModels();
  const { data: criteriaSets = [] } = useCriteriaSets();
  const editor = useEditor<Rejudge>({ grading: run.grading });
  const rejudge = useAction(
    (body: Rejudge) => read(api.POST('/api/runs/{id}/rejudge', { params: { path: { id: run.id } }, body })),
    { onSuccess: ({ id }) => void navigate(runPath(id)), inlineError: true },
  );
  const submit = (): void => {
    const body = editor.parse(Rejudge);
    if (body) rejudge.mutate(body);
  };
  const { grading } = editor.values;
  return (
    <FormDialog
      title={t('rejudge')}
      submit={t('rejudge')}
      isDirty={editor.isDirty}
      allowsNavigation
      action={rejudge}
      onSubmit={submit}
      onClose={onClose}
    >
      <Text size="sm">{t('rejudgeLead')}</Text>
      <Select
        label={common('grading')}
        allowDeselect={false}
        data={Grading.options.map((value) => ({ value, label: common(`grading.${value}`) }))}
        value={grading}
        onChange={(value) => editor.set({ grading: Grading.parse(value), judge: undefined })}
      />
      {grading === 'rubric' && (
        <Select
          label={common('judge')}
          placeholder={grading === run.grading ? t('sameAsBefore') : common('default')}
          data={models.filter(({ api }) => api !== OFFLINE).map(({ name }) => name)}
          {...editor.optional('judge')}
        />
      )}
      <Select
        label={common('criteria')}
        placeholder={t('sameAsBefore')}
        data={criteriaSets.map(({ name }) => name)}
        {...editor.optional('criteria')}
      />
      <NumberField
        label={common('settings.budget')}
        description={t('rejudgeBudgetLead')}
        unit="USD"
        {...editor.optional('budgetUsd')}
      />
    </FormDialog>
  );
}

export function PinDialog({ run, onClose }: DialogProps): ReactNode {
  const t = useText();
  const [scope, setScope] = useState<PinBaseline['scope']>(run.preset ? 'preset' : 'suite');
  const pin = useAction(
    () => api.POST('/api/runs/{id}/baseline', { params: { path: { id: run.id } }, body: { scope } }),
    { done: t('pinned'), onSuccess: onClose, inlineError: true },
  );
  return (
    <FormDialog title={t('pin')} submit={t('pin')} isDirty={false} action={pin} onSubmit={pin.mutate} onClose={onClose}>
      <Text size="sm">{t('pinLead')}</Text>
      {run.gate.verdict !== 'pass' && (
        <Alert color="yellow" icon={<IconAlertTriangle />}>
          {t('pinNotPassed')}
        </Alert>
      )}
      {run.preset && (
        <Radio.Group label={t('pinScope')} value={scope} onChange={setScope}>
          <Stack gap="xs" mt={4}>
            <Radio value="preset" label={t('pinPreset', { name: run.preset })} />
            <Radio value="suite" label={t('pinSuite', { name: run.suite })} />
          </Stack>
        </Radio.Group>
      )}
    </FormDialog>
  );
}
