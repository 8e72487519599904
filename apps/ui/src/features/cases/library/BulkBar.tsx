import { Button, CloseButton, Group, Paper, Select, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { BulkEdit, WorkflowStatus, type Selection } from '@pxchat/contracts';
import type { UseMutationResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, read, suitePath, useAction, useCommonText } from '../../../shared';
import { FormDialog, useEditor } from '../../../shared/form';
import { paramsOf } from '../filter';
import { useAnswerLanguages } from '../form/options';
import { useFacets } from '../queries';
import { TagsField } from '../TagsField';
import { useFieldName, useText } from '../texts';

const Changes = BulkEdit.omit({ selection: true });
type Changes = Omit<BulkEdit, 'selection'>;
const NO_CHANGES: Changes = { set: {}, addTags: [], removeTags: [] };

interface BulkProps {
  slug: string;
  selection: Selection;
  onClear: () => void;
}

function useBulkEdit(
  { slug, selection, onClear }: BulkProps,
  inlineError = false,
): UseMutationResult<{ changed: number }, Error, Changes> {
  const t = useText();
  return useAction(
    (changes: Changes) =>
      read(api.POST('/api/suites/{slug}/bulk-edits', { params: { path: { slug } }, body: { ...changes, selection } })),
    { done: ({ changed }) => t('changed', { count: changed }), onSuccess: onClear, inlineError },
  );
}

/** What can be done with the chosen cases. `matching` counts those that the filter lets through. */
export function BulkBar(props: BulkProps & { matching: number; onChooseAll: () => void }): ReactNode {
  const count = props.selection.by === 'filter' ? props.matching : props.selection.caseKeys.length;
  return count > 0 && <Bar {...props} count={count} />;
}

function Bar(props: BulkProps & { count: number; matching: number; onChooseAll: () => void }): ReactNode {
  const { slug, selection, count, matching, onChooseAll, onClear } = props;
  const t = useText();
  const edit = useBulkEdit(props);
  const [isEditing, dialog] = useDisclosure();
  const small = { variant: 'default', size: 'xs', disabled: edit.isPending };
  const setStatus = (workflowStatus: 'active' | 'disabled'): void =>
    edit.mutate({ ...NO_CHANGES, set: { workflowStatus } });
  return (
    <Paper withBorder shadow="lg" p="xs" pl="md" mx="auto" pos="sticky" bottom={12}>
      <Group gap="xs">
        <Text size="sm" fw={600} role="status">
          {t('selected', { count })}
        </Text>
        {count < matching && (
          <Button {...small} variant="subtle" onClick={onChooseAll}>
            {t('selectAll', { count: matching })}
          </Button>
        )}
        <Button {...small} onClick={() => setStatus('active')}>
          {t('activate')}
        </Button>
        <Button {...small} onClick={() => setStatus('disabled')}>
          {t('disable')}
        </Button>
        <Button {...small} onClick={dialog.open}>
          {t('bulkEdit')}
        </Button>
        <Button
          {...small}
          component={Link}
          to={{ pathname: suitePath(slug, 'runs/new'), search: paramsOf(selection.filter).toString() }}
          state={selection}
        >
          {t('runThese')}
        </Button>
        <CloseButton aria-label={t('clearSelection')} onClick={onClear} />
      </Group>
      {isEditing && <BulkDialog {...props} onClose={dialog.close} />}
    </Paper>
  );
}

function BulkDialog(props: BulkProps & { count: number; onClose: () => void }): ReactNode {
  const t = useText();
  const name = useFieldName();
  const common = useCommonText();
  const tags = useFacets(props.slug)('tags');
  const editor = useEditor(NO_CHANGES);
  const edit = useBulkEdit(props, true);
  const languages = useAnswerLanguages();
  const { set } = editor.values;
  const kept = { placeholder: t('keep'), clearable: true };
  return (
    <FormDialog
      title={t('bulkTitle', { count: props.count })}
      size="lg"
      submit={t('apply')}
      isDirty={editor.isDirty}
      action={edit}
      onClose={props.onClose}
      onSubmit={() => editor.submit(Changes, edit.mutate)}
    >
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <Select
          label={name('workflowStatus')}
          data={WorkflowStatus.options.map((value) => ({ value, label: common(`workflow.${value}`) }))}
          {...kept}
          {...editor.choice('set.workflowStatus')}
        />
        <Select
          label={t('importance')}
          data={[
            { value: 'true', label: common('releaseCritical') },
            { value: 'false', label: t('notCritical') },
          ]}
          {...kept}
          value={set.isReleaseCritical?.toString() ?? null}
          onChange={(value) => editor.set({ set: { ...set, isReleaseCritical: value ? value === 'true' : undefined } })}
        />
        <Select
          label={name('answerLanguage')}
          data={languages}
          {...kept}
          value={set.answerLanguage === null ? 'same' : (set.answerLanguage ?? null)}
          onChange={(value) =>
            editor.set({ set: { ...set, answerLanguage: value === 'same' ? null : (value ?? undefined) } })
          }
        />
        <TextInput label={name('source')} placeholder={t('keep')} {...editor.optional('set.source')} />
      </SimpleGrid>
      <TagsField label={t('addTags')} data={tags} {...editor.field('addTags')} />
      <TagsField label={t('removeTags')} data={tags} {...editor.field('removeTags')} />
    </FormDialog>
  );
}
