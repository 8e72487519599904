import { Stack, Table, Text, ThemeIcon } from '@mantine/core';
import { Dropzone } from '@mantine/dropzone';
import { LIMITS, type Suite } from '@pxchat/contracts';
import { IconFileImport } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { DataTable, ErrorAlert, Page, Section } from '../../shared';
import { NeedsRole } from '../../shared/form';
import { InSuite } from '../suites/InSuite';
import { useSuiteParents } from '../suites/SuitePage';
import { ImportForm } from './ImportForm';
import type { ChosenFile } from './reading';
import { useText } from './texts';

const megabytes = LIMITS.importBytes / 2 ** 20;

export function NewSuiteImportPage(): ReactNode {
  const t = useText();
  return <Import parents={[{ label: t('suites'), to: '/evals/suites' }]} />;
}

export function SuiteImportPage(): ReactNode {
  return <InSuite>{(suite) => <SuiteImport suite={suite} />}</InSuite>;
}

function SuiteImport({ suite }: { suite: Suite }): ReactNode {
  return <Import suite={suite} parents={useSuiteParents(suite)} />;
}

function Import({ suite, parents }: { suite?: Suite; parents: { label: string; to: string }[] }): ReactNode {
  const t = useText();
  const [file, setFile] = useState<ChosenFile>();
  const choose = useMutation({
    mutationFn: async (chosen: File): Promise<ChosenFile> => {
      const { name, size } = chosen;
      if (size > LIMITS.importBytes) throw new Error(t('tooLarge', { name, megabytes }));
      return { id: Date.now(), name, bytes: new Blob([await chosen.arrayBuffer()]) };
    },
    onSuccess: setFile,
  });
  return (
    <NeedsRole role="querier">
      <Page title={t('title')} description={t('lead')} parents={parents}>
        <ErrorAlert error={choose.error} />
        {file ? (
          // A corrected file of the same name keeps the choices made so far.
          <ImportForm key={file.name} suite={suite} file={file} onChoose={choose.mutate} />
        ) : (
          <>
            <Dropzone
              multiple={false}
              radius={10}
              loading={choose.isPending}
              inputProps={{ 'aria-label': t('file') }}
              onDrop={([first]) => first && choose.mutate(first)}
            >
              <Stack align="center" gap={6} py={48} ta="center">
                <ThemeIcon size={48} radius="xl" variant="light" mb={6}>
                  <IconFileImport stroke={1.5} />
                </ThemeIcon>
                <Text fw={600}>{t('drop')}</Text>
                <Text size="sm" c="dimmed">
                  {t('formats', { megabytes })}
                </Text>
              </Stack>
            </Dropzone>
            <Example />
          </>
        )}
      </Page>
    </NeedsRole>
  );
}

function Example(): ReactNode {
  const t = useText();
  return (
    <Section title={t('exampleTitle')} description={t('exampleLead')} flush>
      <DataTable
        label={t('exampleTitle')}
        minWidth={560}
        columns={t('exampleHeader').split('|')}
        highlightOnHover={false}
      >
        {[t('exampleFirst'), t('exampleSecond')].map((row) => (
          <Table.Tr key={row}>
            {row.split('|').map((cell) => (
              <Table.Td key={cell}>{cell}</Table.Td>
            ))}
          </Table.Tr>
        ))}
      </DataTable>
    </Section>
  );
}
