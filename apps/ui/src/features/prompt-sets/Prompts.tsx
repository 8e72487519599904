import { Box, Table, Text, Textarea } from '@mantine/core';
import { type Case, CaseEdit, type NewPrompts, type PromptSetSummary } from '@pxchat/contracts';
import { IconListCheck, IconPlus } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import {
  api,
  DataTable,
  Empty,
  Loaded,
  NoMatch,
  Pager,
  read,
  RoleButton,
  SearchFilter,
  Section,
  useAction,
  useCan,
  useCommonText,
  useUrlState,
} from '../../shared';
import { DeleteItem, EditItem, FormDialog, RowMenu, useEditor } from '../../shared/form';
import { usePromptsField } from './PromptsField';
import type { SetDialogProps } from './SetDialogs';
import { useText } from './texts';

const PAGE_SIZE = 50;
const SHOWN_CHARS = 1000;
const CASE = '/api/suites/{slug}/cases/{caseKey}';

type Prompt = Pick<Case, 'caseKey' | 'prompt' | 'expected' | 'revision'>;

function AddDialog({ set, onClose }: SetDialogProps): ReactNode {
  const t = useText();
  const { field, isDirty, parse } = usePromptsField({ isRequired: true });
  const add = useAction(
    (body: NewPrompts) => read(api.POST('/api/prompt-sets/{id}/prompts', { params: { path: { id: set.id } }, body })),
    { inlineError: true, done: t('added'), onSuccess: onClose },
  );
  const submit = (): void => {
    const prompts = parse();
    if (prompts) add.mutate({ prompts });
  };
  return (
    <FormDialog
      title={t('addPrompts')}
      size="lg"
      submit={t('add')}
      isDirty={isDirty}
      action={add}
      onSubmit={submit}
      onClose={onClose}
    >
      {field}
    </FormDialog>
  );
}

function EditDialog({ set, one, onClose }: SetDialogProps & { one: Prompt }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { caseKey, prompt, expected, revision } = one;
  const editor = useEditor({ prompt, expected, revision });
  const save = useAction(
    (body: CaseEdit) => read(api.PATCH(CASE, { params: { path: { slug: set.suite, caseKey } }, body })),
    { inlineError: true, done: common('saved'), onSuccess: onClose },
  );
  const submit = (): void => {
    const body = editor.parse(CaseEdit);
    if (body) save.mutate(body);
  };
  return (
    <FormDialog
      title={t('editPrompt')}
      size="lg"
      isDirty={editor.isDirty}
      action={save}
      onSubmit={submit}
      onClose={onClose}
    >
      <Textarea label={t('prompt')} rows={4} data-autofocus {...editor.field('prompt')} />
      <Textarea label={t('expectation')} description={t('expectationHint')} rows={4} {...editor.nullable('expected')} />
    </FormDialog>
  );
}

function Cell({ text }: { text: string | null }): ReactNode {
  const common = useCommonText();
  return (
    <Table.Td w="50%" style={{ verticalAlign: 'top' }}>
      <Text
        size="sm"
        lineClamp={4}
        c={text === null ? 'dimmed' : undefined}
        style={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}
      >
        {text?.slice(0, SHOWN_CHARS) ?? common('none')}
      </Text>
    </Table.Td>
  );
}

export function Prompts({ set }: { set: PromptSetSummary }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const url = useUrlState();
  const canEdit = useCan('querier');
  const [editing, setEditing] = useState<Prompt | 'new'>();
  const close = (): void => setEditing(undefined);
  const slug = set.suite;
  const query = { workflowStatus: 'active', q: url.get('q'), cursor: url.cursor, limit: PAGE_SIZE } as const;
  const prompts = useQuery({
    queryKey: ['prompts', slug, query],
    queryFn: () => read(api.GET('/api/suites/{slug}/cases', { params: { path: { slug }, query } })),
    placeholderData: keepPreviousData,
  });
  const remove = useAction((caseKey: string) => read(api.DELETE(CASE, { params: { path: { slug, caseKey } } })), {
    done: t('deleted'),
  });
  const row = (one: Prompt): ReactNode => (
    <Table.Tr key={one.caseKey}>
      <Cell text={one.prompt} />
      <Cell text={one.expected} />
      {canEdit && (
        <Table.Td py={4} style={{ verticalAlign: 'top' }}>
          <RowMenu name={one.prompt.slice(0, 60)}>
            <EditItem onClick={() => setEditing(one)} />
            <DeleteItem
              question={t('deletePrompt')}
              consequence={t('deletePromptLead')}
              onDelete={() => remove.mutate(one.caseKey)}
            />
          </RowMenu>
        </Table.Td>
      )}
    </Table.Tr>
  );
  const add = (
    <RoleButton
      needs="querier"
      variant="default"
      leftSection={<IconPlus size={16} />}
      onClick={() => setEditing('new')}
    >
      {t('addPrompts')}
    </RoleButton>
  );
  const isEmpty = set.prompt_count === 0;
  const columns = [t('prompt'), t('expectation'), ...(canEdit ? [common('actions')] : [])];
  return (
    <Section title={t('prompts')} actions={!isEmpty && add} flush>
      {isEmpty ? (
        <Empty icon={IconListCheck} title={t('noPrompts')} description={t('noPromptsLead')}>
          {add}
        </Empty>
      ) : (
        <>
          <Box px="md" pb="sm" maw={452}>
            <SearchFilter label={t('searchPrompts')} />
          </Box>
          <Loaded query={prompts}>
            {(page) =>
              page.items.length === 0 ? (
                <NoMatch />
              ) : (
                <>
                  <DataTable label={t('prompts')} minWidth={320} columns={columns}>
                    {page.items.map(row)}
                  </DataTable>
                  <Pager page={page} limit={PAGE_SIZE} />
                </>
              )
            }
          </Loaded>
        </>
      )}
      {editing === 'new' && <AddDialog set={set} onClose={close} />}
      {typeof editing === 'object' && <EditDialog set={set} one={editing} onClose={close} />}
    </Section>
  );
}
