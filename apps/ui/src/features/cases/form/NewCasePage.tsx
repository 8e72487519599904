import { Button } from '@mantine/core';
import { blankCase, type Suite } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { casePath, Page, useAction, useUnsavedGuard, useUrlState } from '../../../shared';
import { Form, NeedsRole, SaveBar, useEditor } from '../../../shared/form';
import { InSuite } from '../../suites/InSuite';
import { useSuiteParents } from '../../suites/SuitePage';
import { createCase } from '../queries';
import { useText } from '../texts';
import { CaseForm } from './CaseForm';
import { CaseValues } from './values';

export function NewCasePage(): ReactNode {
  const scenarioKey = useUrlState().get('scenarioKey') ?? null;
  return (
    <NeedsRole role="querier">
      <InSuite>{(suite) => <NewCase key={scenarioKey} suite={suite} scenarioKey={scenarioKey} />}</InSuite>
    </NeedsRole>
  );
}

function NewCase({ suite, scenarioKey }: { suite: Suite; scenarioKey: string | null }): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const { slug } = suite;
  const blank: CaseValues = scenarioKey ? { ...blankCase(), scenarioKey, caseType: 'scenario_turn' } : blankCase();
  const editor = useEditor(blank);
  const release = useUnsavedGuard(editor.isDirty);
  const create = useAction(({ body }: { body: CaseValues; staysHere: boolean }) => createCase(slug, body), {
    done: t('created'),
    inlineError: true,
    onSuccess: ({ caseKey }, { body: { tags, source, scenarioKey, caseType }, staysHere }) => {
      if (staysHere) {
        // Cases that are written in one sitting tend to be filed alike.
        editor.reset({ ...blankCase(), tags, source, scenarioKey, caseType });
        return editor.focus('prompt');
      }
      release();
      void navigate(casePath(slug, caseKey), { replace: true });
    },
  });
  const submit = (staysHere: boolean): void => editor.submit(CaseValues, (body) => create.mutate({ body, staysHere }));
  return (
    <Page title={t(scenarioKey ? 'addNextTurn' : 'newCase')} parents={useSuiteParents(suite)}>
      <Form onSubmit={() => submit(false)}>
        <CaseForm slug={slug} editor={editor} />
        <SaveBar isDirty={editor.isDirty} action={create} submit={t('createCase')}>
          <Button variant="default" disabled={create.isPending} onClick={() => submit(true)}>
            {t('createAnother')}
          </Button>
        </SaveBar>
      </Form>
    </Page>
  );
}
