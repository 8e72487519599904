import { Alert, Button, Checkbox, FileButton, Select, SimpleGrid, Stack, TextInput } from '@mantine/core';
import type { ImportReport, Suite } from '@pxchat/contracts';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api, Section, suitePath, useAction, useUnsavedGuard } from '../../shared';
import { Form, SaveBar } from '../../shared/form';
import { slugOf } from '../suites/slug';
import { ColumnsSection } from './ColumnsSection';
import { usePreview } from './preview';
import { PreviewSection, Refused } from './PreviewSection';
import { ENCODINGS, importFile, type ChosenFile, type Reading } from './reading';
import { useText } from './texts';

interface ImportFormProps {
  /** Left out for a new suite. */
  suite: Suite | undefined;
  file: ChosenFile;
  onChoose: (file: File) => void;
}

export function ImportForm({ suite, file, onChoose }: ImportFormProps): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const release = useUnsavedGuard(true);
  const [name, setName] = useState(file.name.replace(/\.[^.]*$/, ''));
  const [sync, setSync] = useState(false);
  const [reading, setReading] = useState<Reading>({ uses: [] });
  const slug = suite?.slug ?? slugOf(name);
  const { order, outline, report, advice, error, isStale } = usePreview(file, { slug, reading, sync });
  const { encoding } = order.reading;
  const change = (changes: Partial<Reading>): void => setReading({ ...reading, encoding, ...changes });

  const run = useAction(
    async (): Promise<ImportReport> => {
      const done = await importFile(file, order, false);
      if (done.suiteCreated) await api.PATCH('/api/suites/{slug}', { params: { path: { slug } }, body: { name } });
      return done;
    },
    {
      done: ({ added, changed, disabled }) => t('done', { added, changed, disabled }),
      inlineError: true,
      onSuccess: (done) => {
        release();
        void navigate(suitePath(done.suite, 'cases'));
      },
    },
  );

  const isExisting = report?.suiteCreated === false;
  const chooseAgain = (
    // Without a fresh input, a browser reports nothing when the same file is chosen again.
    <FileButton key={file.id} inputProps={{ 'aria-label': t('file') }} onChange={(next) => next && onChoose(next)}>
      {(props) => (
        <Button {...props} variant="default" size="xs">
          {t('otherFile')}
        </Button>
      )}
    </FileButton>
  );
  return (
    <Form>
      <Section title={file.name} actions={chooseAgain}>
        <Stack>
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            {!suite && (
              <TextInput
                label={t('suiteName')}
                description={slug && t(isExisting ? 'suiteExists' : 'suiteSlug', { slug })}
                maxLength={255}
                value={name}
                onChange={(event) => setName(event.currentTarget.value)}
              />
            )}
            {outline && outline.sheets.length > 1 && (
              <Select
                label={t('sheet')}
                data={outline.sheets}
                allowDeselect={false}
                value={reading.sheet ?? outline.sheet}
                onChange={(sheet) => change({ sheet: sheet ?? undefined, uses: [], template: undefined })}
              />
            )}
            {!/\.xls[xm]$/i.test(file.name) && (
              <Select
                label={t('encoding')}
                description={encoding && encoding !== 'UTF-8' && t('guessedEncoding')}
                data={ENCODINGS}
                allowDeselect={false}
                value={encoding ?? 'UTF-8'}
                onChange={(next) => change({ encoding: next ?? undefined, uses: [] })}
              />
            )}
          </SimpleGrid>
          {(suite ?? isExisting) && (
            <Checkbox label={t('sync')} description={t('syncHint')} checked={sync} onChange={() => setSync(!sync)} />
          )}
        </Stack>
      </Section>
      {advice && (
        <Alert color="yellow" icon={<IconAlertTriangle />}>
          {advice}
        </Alert>
      )}
      {error && <Refused error={error} />}
      {(outline?.columns.length || reading.template) && (
        <ColumnsSection columns={outline?.columns ?? []} reading={reading} onChange={change} />
      )}
      {!advice && !error && <PreviewSection report={report} isStale={isStale} />}
      <SaveBar isDirty={Boolean(report)} action={run} submit={null}>
        <Button disabled={!report || isStale} loading={run.isPending} onClick={() => run.mutate()}>
          {report ? t('submit', { count: report.caseKeys.length }) : t('submitWaiting')}
        </Button>
      </SaveBar>
    </Form>
  );
}
