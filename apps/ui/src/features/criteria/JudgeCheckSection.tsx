import { Alert, Button, Group, Table } from '@mantine/core';
import { type JudgeCheck, JudgeCheckRequest } from '@pxchat/contracts';
import { IconAlertTriangle, IconCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { AgreementMatrix, api, DataTable, ErrorAlert, OutcomeBadge, read, Section } from '../../shared';
import { useAction, useCommonText } from '../../shared';
import { Form, Segments, useEditor } from '../../shared/form';
import { Excerpt } from '../cases/marks';
import { judgeRole, useChoices } from '../new-run/choices';
import { DefaultSelect } from '../new-run/DefaultSelect';
import { useText } from './texts';

export function JudgeCheckSection({ criteria }: { criteria: string }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { realModels, defaultModel } = useChoices();
  const editor = useEditor<JudgeCheckRequest>({ grading: 'rubric' });
  const check = useAction(() => read(api.POST('/api/judge-checks', { body: { ...editor.values, criteria } })), {
    inlineError: true,
  });
  const gradings = JudgeCheckRequest.shape.grading.unwrap().options;
  return (
    <Section title={t('judgeCheck')} description={t('judgeCheckLead')}>
      <Form onSubmit={check.mutate}>
        <Group align="flex-end">
          <Segments
            label={common('grading')}
            data={gradings.map((value) => ({ value, label: common(`grading.${value}`) }))}
            {...editor.field('grading')}
          />
          <DefaultSelect
            label={common('judge')}
            names={realModels}
            fallback={defaultModel(judgeRole(editor.values.grading))}
            {...editor.choice('judge')}
          />
          <Button type="submit" variant="default" loading={check.isPending}>
            {t('runCheck')}
          </Button>
        </Group>
        <ErrorAlert error={check.error} />
        {check.data && <Findings check={check.data} />}
      </Form>
    </Section>
  );
}

function Findings({ check: { judge, ok, agreement, items } }: { check: JudgeCheck }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const missed = items.filter(({ expected, outcome }) => expected !== outcome);
  return (
    <>
      <Alert color={ok ? 'green' : 'yellow'} icon={ok ? <IconCheck /> : <IconAlertTriangle />}>
        {t(ok ? 'trusted' : 'untrusted', { judge, right: items.length - missed.length, total: items.length })}
      </Alert>
      <AgreementMatrix agreement={agreement} reference={t('known')} />
      {missed.length > 0 && (
        <DataTable
          wraps
          label={t('missed')}
          columns={[t('missed'), t('known'), common('judge'), t('rationale')]}
          horizontalSpacing="xs"
        >
          {missed.map(({ key, expected, outcome, rationale }) => (
            <Table.Tr key={key}>
              <Table.Td data-wide ff="monospace" fz="xs" w="28%">
                {key}
              </Table.Td>
              <Table.Td data-label={t('known')} w={110}>
                <OutcomeBadge outcome={expected} />
              </Table.Td>
              <Table.Td data-label={common('judge')} w={110}>
                <OutcomeBadge outcome={outcome} />
              </Table.Td>
              <Table.Td data-wide>
                <Excerpt text={rationale} isDimmed />
              </Table.Td>
            </Table.Tr>
          ))}
        </DataTable>
      )}
    </>
  );
}
