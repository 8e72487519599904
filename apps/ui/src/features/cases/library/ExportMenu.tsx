import { Button, Menu } from '@mantine/core';
import { CaseFileFormat } from '@pxchat/contracts';
import { IconDownload } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { api, saveFile, useAction } from '../../../shared';
import { useText } from '../texts';

export function ExportMenu({ slug }: { slug: string }): ReactNode {
  const t = useText();
  const download = useAction((format: CaseFileFormat) =>
    saveFile(api.GET('/api/suites/{slug}/export', { params: { path: { slug }, query: { format } }, parseAs: 'blob' })),
  );
  return (
    <Menu>
      <Menu.Target>
        <Button variant="default" leftSection={<IconDownload size={16} />} loading={download.isPending}>
          {t('export')}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>{t('exportLead')}</Menu.Label>
        {CaseFileFormat.options.map((format) => (
          <Menu.Item key={format} onClick={() => download.mutate(format)}>
            {format === 'xlsx' ? t('excel') : format.toUpperCase()}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
