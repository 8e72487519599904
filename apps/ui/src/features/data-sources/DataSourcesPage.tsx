import { Alert, Button, SimpleGrid, Switch } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { ApiError } from '@pxchat/client';
import type { SourcesStatus } from '@pxchat/contracts';
import { IconFolders, IconLock, IconUpload } from '@tabler/icons-react';
import { useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Empty, Loaded, Page, Section, useAction, useCan } from '../../shared';
import { Files } from './Files';
import { Knowledge } from './Knowledge';
import { adminToken, sourcesApi, useIndexing, useSources } from './requests';
import { Revisions } from './Revisions';
import { Search } from './Search';
import { useText } from './texts';
import { TokenForm } from './TokenForm';
import { UploadDialog } from './UploadDialog';

export function DataSourcesPage(): ReactNode {
  const t = useText();
  const queries = useQueryClient();
  const isAdmin = useCan('admin');
  const [hasToken, setHasToken] = useState(adminToken.get() !== undefined);
  const forget = (): void => {
    adminToken.forget();
    setHasToken(false);
    if (isAdmin) void queries.resetQueries({ queryKey: ['data-sources'] });
    else queries.removeQueries({ queryKey: ['data-sources'] });
  };
  if (isAdmin || hasToken) return <Admitted onForgetToken={hasToken ? forget : undefined} />;
  return (
    <Page title={t('title')} description={t('lead')}>
      <TokenForm onKept={() => setHasToken(true)} />
    </Page>
  );
}

function Admitted({ onForgetToken }: { onForgetToken?: () => void }): ReactNode {
  const t = useText();
  const sources = useSources();
  const indexing = useIndexing();
  const [isUploading, uploading] = useDisclosure();
  const switchWrites = useAction((enabled: boolean) =>
    sourcesApi().PUT('/api/data-sources/writes', { body: { enabled } }),
  );
  const writes = sources.data?.writes;
  const isTokenRefused = onForgetToken && sources.error instanceof ApiError && sources.error.body.status === 401;
  const uploadButton = (
    <Button leftSection={<IconUpload size={16} />} disabled={!writes?.enabled} onClick={uploading.open}>
      {t('upload')}
    </Button>
  );
  const actions = (
    <>
      {writes && !writes.isFixed && (
        <Switch
          mr="xs"
          label={t('allowWrites')}
          checked={writes.enabled}
          onChange={(event) => switchWrites.mutate(event.currentTarget.checked)}
        />
      )}
      {onForgetToken && (
        <Button variant="default" onClick={onForgetToken}>
          {t('forgetToken')}
        </Button>
      )}
      {sources.data?.activeRevision && uploadButton}
    </>
  );
  return (
    <Page title={t('title')} description={t('lead')} actions={actions}>
      {writes?.enabled === false && (
        <Alert color="blue" icon={<IconLock />} title={t('writesOff')}>
          {t(writes.isFixed ? 'writesForbidden' : 'writesOffLead')}
        </Alert>
      )}
      {isTokenRefused ? (
        <Alert color="red">{t('tokenWrong')}</Alert>
      ) : (
        <Loaded query={sources}>{(status) => <Contents status={status} uploadButton={uploadButton} />}</Loaded>
      )}
      {isUploading && <UploadDialog onIndex={indexing.mutate} onClose={uploading.close} />}
    </Page>
  );
}

function Contents({ status, uploadButton }: { status: SourcesStatus; uploadButton: ReactNode }): ReactNode {
  const t = useText();
  const active = status.revisions.find(({ isActive }) => isActive);
  if (!active) {
    return (
      <Section>
        <Empty icon={IconFolders} title={t('emptyTitle')} description={t('emptyLead')}>
          {uploadButton}
        </Empty>
      </Section>
    );
  }
  return (
    <>
      <Files active={active} status={status} />
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Knowledge />
        <Search />
      </SimpleGrid>
      <Revisions status={status} />
    </>
  );
}
