import { Autocomplete, Checkbox, Stack, Text } from '@mantine/core';
import { Dropzone } from '@mantine/dropzone';
import { useForm } from '@mantine/form';
import { notifications } from '@mantine/notifications';
import { ApiError } from '@pxchat/client';
import { SOURCE_LIMITS, type ArchiveReport, type IndexRequest } from '@pxchat/contracts';
import { IconCheck, IconFileZip } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { read, upload, useAction, useLanguage } from '../../shared';
import { FormDialog } from '../../shared/form';
import { sourcesApi, useTopFolders } from './requests';
import { useSize } from './size';
import { useText } from './texts';

const LIKELY_ENCODING = { ja: 'shift_jis', en: 'windows-1252' };

interface Fields {
  file: File | null;
  into: string;
  replace: boolean;
  index: boolean;
  /** Asked for only once a name has turned out not to be UTF-8. */
  encoding: string | null;
}

interface UploadDialogProps {
  /** Left to the page, which outlives the dialog and so can report a failure. */
  onIndex: (request: IndexRequest) => void;
  onClose: () => void;
}

export function UploadDialog({ onIndex, onClose }: UploadDialogProps): ReactNode {
  const t = useText();
  const language = useLanguage();
  const size = useSize();
  const limit = { size: size(SOURCE_LIMITS.archiveBytes) };
  const folders = useTopFolders();
  const form = useForm<Fields>({
    initialValues: { file: null, into: '', replace: false, index: true, encoding: null },
    validate: { file: (file) => (file ? null : t('chooseOne', limit)) },
  });
  const finish = ({ revision, added, changed, removed, unchanged }: ArchiveReport, { index }: Fields): void => {
    const message = t('imported', { added, changed, removed, unchanged });
    notifications.show({ message, color: 'green', icon: <IconCheck size={18} /> });
    if (index) onIndex({ revision: revision.id, folder: revision.folder });
    onClose();
  };
  const importing = useAction(send, { onSuccess: finish, inlineError: true });
  const submit = (fields: Fields): void =>
    importing.mutate(fields, {
      onError: (error) => {
        const isUndecodable = error instanceof ApiError && error.body.code === 'undecodable';
        if (isUndecodable && !fields.encoding) form.setFieldValue('encoding', LIKELY_ENCODING[language]);
      },
    });
  const { file, encoding } = form.values;
  return (
    <FormDialog
      title={t('upload')}
      size={520}
      isDirty={false}
      action={{ isPending: importing.isPending, error: withoutRepeats(importing.error) }}
      submit={t('import')}
      onSubmit={() => form.onSubmit(submit)()}
      onClose={onClose}
    >
      <Dropzone
        multiple={false}
        maxSize={SOURCE_LIMITS.archiveBytes}
        inputProps={{ 'aria-label': t('archive') }}
        onDrop={([dropped = null]) => {
          importing.reset();
          form.setFieldValue('file', dropped);
        }}
        onReject={() => form.setFieldError('file', t('chooseOne', limit))}
      >
        <Stack align="center" gap={4} py="sm" ta="center">
          <IconFileZip size={28} stroke={1.5} aria-hidden />
          <Text size="sm" fw={600} maw="100%" truncate={Boolean(file)}>
            {file ? file.name : t('drop')}
          </Text>
          <Text size="xs" c={form.errors.file ? 'var(--mantine-color-error)' : 'dimmed'}>
            {form.errors.file ?? (file ? size(file.size) : t('dropLead', limit))}
          </Text>
        </Stack>
      </Dropzone>
      <Autocomplete label={t('into')} description={t('intoLead')} data={folders} {...form.getInputProps('into')} />
      <Checkbox label={t('replace')} {...form.getInputProps('replace', { type: 'checkbox' })} />
      <Checkbox label={t('indexAfter')} {...form.getInputProps('index', { type: 'checkbox' })} />
      {encoding !== null && (
        <Autocomplete
          label={t('encoding')}
          data={Object.values(LIKELY_ENCODING)}
          filter={({ options }) => options}
          {...form.getInputProps('encoding')}
        />
      )}
    </FormDialog>
  );
}

/** The refusal's own sentence tells of the first bad entry, and each of the others' sentences names its entry. */
function withoutRepeats(error: Error | null): Error | null {
  if (!(error instanceof ApiError)) return error;
  return new ApiError({ ...error.body, problems: error.body.problems.slice(1).map(({ message }) => ({ message })) });
}

function send({ file, into, replace, encoding }: Fields): Promise<ArchiveReport> {
  const query = {
    fileName: file?.name,
    into: into.trim(),
    replace: replace ? ('true' as const) : undefined,
    encoding: encoding || undefined,
  };
  return read(sourcesApi().POST('/api/data-sources/revisions', { params: { query }, ...upload(file ?? new Blob()) }));
}
