import { Button, FileButton, Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { RunFigures, type Run } from '@pxchat/contracts';
import { IconUpload } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { uniqBy } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { api, read, showFailure, useFormat, useUrlState } from '../../../shared';
import { useText } from './texts';

export interface BaselineFile {
  name: string;
  figures: RunFigures;
}

export function FileChoice({
  file,
  onChange,
}: {
  file?: BaselineFile;
  onChange: (file: BaselineFile) => void;
}): ReactNode {
  const t = useText();
  const load = async (chosen: File): Promise<void> => {
    try {
      onChange({ name: chosen.name, figures: RunFigures.parse(JSON.parse(await chosen.text())) });
    } catch {
      showFailure(new Error(t('notBaselineFile')));
    }
  };
  return (
    <FileButton accept=".json" onChange={(chosen) => chosen && void load(chosen)}>
      {(props) => (
        <Button {...props} variant="default" leftSection={<IconUpload size={16} />}>
          {file?.name ?? t('chooseFile')}
        </Button>
      )}
    </FileButton>
  );
}

/** Offers the suite's latest runs, and searches every suite once something is typed. */
export function RunChoice({ run, chosen }: { run: Run; chosen: Run | undefined }): ReactNode {
  const t = useText();
  const format = useFormat();
  const url = useUrlState();
  const labelOf = ({ suite, number, passRate, description, preset, createdAt }: Run): string =>
    `${suite} #${number} · ${format.percent(passRate)} · ${description ?? preset ?? format.dateTime(createdAt)}`;
  const [typed, setTyped] = useState('');
  const [q] = useDebouncedValue(chosen && typed === labelOf(chosen) ? '' : typed, 250);
  const query = { ...(q ? { q } : { suite: run.suite }), limit: 30 };
  const runs = useQuery({
    queryKey: ['runs', query],
    queryFn: () => read(api.GET('/api/runs', { params: { query } })),
    placeholderData: keepPreviousData,
  });
  const offered = uniqBy([...(runs.data?.items ?? []), ...(chosen ? [chosen] : [])], ({ id }) => id);
  return (
    <Select
      aria-label={t('chooseRun')}
      placeholder={t('chooseRun')}
      nothingFoundMessage={t('noRun')}
      flex="1 1 260px"
      maw={{ sm: 400 }}
      searchable
      filter={({ options }) => options}
      onSearchChange={setTyped}
      data={offered.filter(({ id }) => id !== run.id).map((one) => ({ value: one.id, label: labelOf(one) }))}
      value={chosen?.id ?? null}
      onChange={(id) => url.set({ run: id, baseVariant: null })}
    />
  );
}

interface VariantChoiceProps {
  name: string;
  label: string;
  labels: string[];
  value: string | undefined;
}

export function VariantChoice({ name, label, labels, value }: VariantChoiceProps): ReactNode {
  const url = useUrlState();
  if (labels.length < 2) return null;
  return (
    <Select
      label={label}
      flex="1 1 160px"
      maw={{ sm: 240 }}
      allowDeselect={false}
      data={labels}
      value={value}
      onChange={(chosen) => url.set({ [name]: chosen })}
    />
  );
}
