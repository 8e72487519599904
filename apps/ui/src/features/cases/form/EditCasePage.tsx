import { ApiError } from '@pxchat/client';
import { type Case, CaseFields, type Suite } from '@pxchat/contracts';
import { useQuery } from '@tanstack/react-query';
import { pick } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { api, casePath, Loaded, Page, read, suitePath, useAction, useCan } from '../../../shared';
import { useCommonText, useFormat, useUnsavedGuard, useUrlState } from '../../../shared';
import { Form, SaveBar, useEditor } from '../../../shared/form';
import { InSuite } from '../../suites/InSuite';
import { useSuiteParents } from '../../suites/SuitePage';
import { CaseMenu } from '../CaseMenu';
import { WorkflowBadge } from '../marks';
import { createCase, fetchCase } from '../queries';
import { useText } from '../texts';
import { CaseForm } from './CaseForm';
import { CaseHistory } from './CaseHistory';
import { type Conflict, ConflictNotice, GoneNotice } from './Conflict';
import { changedFields, rebase, valuesOf } from './values';

export function EditCasePage(): ReactNode {
  const caseKey = useUrlState().get('key') ?? '';
  return <InSuite>{(suite) => <OpenedCase key={caseKey} suite={suite} caseKey={caseKey} />}</InSuite>;
}

function OpenedCase({ suite, caseKey }: { suite: Suite; caseKey: string }): ReactNode {
  // Read afresh at each visit and then left alone: the form holds the revision that it started from.
  const query = useQuery({
    queryKey: ['opened-case', suite.slug, caseKey],
    queryFn: () => fetchCase(suite.slug, caseKey),
    gcTime: 0,
    staleTime: 'static',
  });
  return <Loaded query={query}>{(opened) => <EditCase suite={suite} opened={opened} />}</Loaded>;
}

function isRefused(error: unknown, code: string): boolean {
  return error instanceof ApiError && error.body.code === code;
}

type Saving = { kind: 'saved' | 'overtaken'; stored: Case } | { kind: 'gone' };

async function saveCase(slug: string, base: Case, values: CaseFields): Promise<Saving> {
  const { caseKey, revision } = base;
  const body = { ...pick(values, changedFields(base, values)), revision };
  try {
    const params = { path: { slug, caseKey } };
    return { kind: 'saved', stored: await read(api.PATCH('/api/suites/{slug}/cases/{caseKey}', { params, body })) };
  } catch (error) {
    if (isRefused(error, 'not_found')) return { kind: 'gone' };
    // A key or turn that is taken is a conflict too, but leaves the revision as it was.
    const stored = isRefused(error, 'conflict') ? await fetchCase(slug, caseKey) : base;
    if (stored.revision === revision) throw error;
    return { kind: 'overtaken', stored };
  }
}

function EditCase({ suite, opened }: { suite: Suite; opened: Case }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const navigate = useNavigate();
  const { slug } = suite;
  const [base, setBase] = useState(opened);
  const [trouble, setTrouble] = useState<Conflict | 'gone'>();
  const editor = useEditor(valuesOf(opened), { readOnly: !useCan('querier') });
  const release = useUnsavedGuard(editor.isDirty);
  const leaveFor = (path: string): void => {
    release();
    void navigate(path, { replace: true });
  };

  const save = useAction(
    async (values: CaseFields): Promise<Saving> =>
      trouble === 'gone' ? { kind: 'saved', stored: await createCase(slug, values) } : saveCase(slug, base, values),
    {
      done: ({ kind }) => (kind === 'saved' ? common('saved') : undefined),
      inlineError: true,
      onSuccess: (saving) => {
        if (saving.kind === 'gone') return setTrouble('gone');
        const stored = valuesOf(saving.stored);
        const rebased = saving.kind === 'overtaken' ? rebase(base, editor.values, stored) : undefined;
        setBase(saving.stored);
        setTrouble(rebased);
        editor.reset(stored, rebased?.values);
        if (saving.stored.caseKey !== base.caseKey) leaveFor(casePath(slug, saving.stored.caseKey));
      },
    },
  );
  return (
    <Page
      title={base.caseKey}
      description={t('updatedAt', { time: format.dateTime(base.updatedAt) })}
      parents={useSuiteParents(suite)}
      badges={<WorkflowBadge status={base.workflowStatus} />}
      actions={
        !editor.readOnly && (
          <CaseMenu isInHeader slug={slug} of={base} onDeleted={() => leaveFor(suitePath(slug, 'cases'))} />
        )
      }
    >
      <Form onSubmit={() => editor.submit(CaseFields, save.mutate)}>
        {trouble === 'gone' ? (
          <GoneNotice />
        ) : (
          trouble && <ConflictNotice key={base.revision} conflict={trouble} editor={editor} />
        )}
        <CaseForm slug={slug} editor={editor} />
        {!editor.readOnly && <SaveBar isDirty={editor.isDirty} action={save} />}
      </Form>
      <CaseHistory slug={slug} caseKey={base.caseKey} />
    </Page>
  );
}
