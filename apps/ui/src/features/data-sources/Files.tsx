import { ActionIcon, Box, Button, Group, NavLink, Text } from '@mantine/core';
import { SOURCE_LIMITS, type Revision, type SourceEntry, type SourcesStatus } from '@pxchat/contracts';
import { IconFileText, IconFolder, IconFolderOpen, IconTrash } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import {
  CodeBlock,
  Empty,
  Loaded,
  read,
  Section,
  useAction,
  useCommonText,
  useConfirm,
  useFormat,
  useUrlState,
} from '../../shared';
import classes from './data-sources.module.css';
import { sourcesApi, useFolder } from './requests';
import { useSize } from './size';
import { useText } from './texts';

const ENTRIES_SHOWN = 200;

/** Shows a file or a revision in the browser at the top of the page. */
export function useShowInFiles(): (place: { file?: string; revision?: string }) => void {
  const url = useUrlState();
  return ({ file, revision }) => {
    url.set({ file, revision });
    scrollTo({ top: 0 });
  };
}

export function Files({ active, status }: { active: Revision; status: SourcesStatus }): ReactNode {
  const t = useText();
  const format = useFormat();
  const size = useSize();
  const url = useUrlState();
  const confirm = useConfirm();
  const shown = status.revisions.find(({ id }) => id === url.get('revision')) ?? active;
  const file = url.get('file');
  const description = shown.isActive
    ? `${t('fileCount', { count: shown.files })} · ${size(shown.bytes)}`
    : t('inactiveShown', { time: format.dateTime(shown.createdAt) });
  const removal = useAction(
    (path: string) => sourcesApi().DELETE('/api/data-sources/tree', { params: { query: { path } } }),
    { onSuccess: () => url.set({ file: null }) },
  );
  const remove = (path: string): void =>
    confirm({
      title: t('removeTitle', { path }),
      body: t('removeLead'),
      confirm: t('remove'),
      danger: true,
      onConfirm: () => removal.mutate(path),
    });
  const back = !shown.isActive && (
    <Button variant="default" size="xs" onClick={() => url.set({ revision: null, file: null })}>
      {t('showActive')}
    </Button>
  );
  return (
    <Section title={t('files')} description={description} actions={back} flush>
      <div className={classes.panes}>
        <div className={classes.tree}>
          <Folder revision={shown.id} path="" onRemove={shown.isActive && status.writes.enabled ? remove : undefined} />
        </div>
        <div className={classes.preview} role="group" aria-label={t('preview')} tabIndex={0}>
          {file ? (
            <Preview key={file} revision={shown.id} path={file} />
          ) : (
            <Empty icon={IconFileText} title={t('choose')} description={t('chooseLead')} />
          )}
        </div>
      </div>
    </Section>
  );
}

interface Place {
  revision: string;
  path: string;
}

interface Tree {
  revision: string;
  onRemove: ((path: string) => void) | undefined;
}

function Folder({ path, ...tree }: Tree & Place): ReactNode {
  const common = useCommonText();
  const [count, setCount] = useState(ENTRIES_SHOWN);
  return (
    <Loaded query={useFolder(tree.revision, path)}>
      {({ revision, entries }) => (
        <ul>
          {entries.slice(0, count).map((entry) => (
            <Entry
              key={entry.path}
              {...tree}
              revision={revision ?? tree.revision}
              entry={entry}
              isOnly={entries.length === 1}
            />
          ))}
          {entries.length > count && (
            <li>
              <Button variant="subtle" size="xs" onClick={() => setCount(count * 2)}>
                {common('showMore')}
              </Button>
            </li>
          )}
        </ul>
      )}
    </Loaded>
  );
}

function Entry({ entry, isOnly, ...tree }: Tree & { entry: SourceEntry; isOnly: boolean }): ReactNode {
  const t = useText();
  const url = useUrlState();
  const size = useSize();
  const format = useFormat();
  const { name, path, type, files, bytes } = entry;
  const file = url.get('file');
  const [toggled, setToggled] = useState<boolean>();
  const leadsToFile = Boolean(file?.startsWith(`${path}/`));
  const isFolder = type === 'folder';
  // Once open, a folder stays open when a file elsewhere is chosen.
  if (toggled === undefined && isFolder && (isOnly || leadsToFile)) setToggled(true);
  const isOpen = isFolder && toggled === true;
  const Icon = isFolder ? (isOpen ? IconFolderOpen : IconFolder) : IconFileText;
  return (
    <li>
      <div className={classes.row}>
        <NavLink
          component="button"
          className={classes.entry}
          label={name}
          title={name}
          noWrap
          active={path === file}
          aria-current={path === file}
          aria-expanded={isFolder ? isOpen : undefined}
          leftSection={<Icon size={16} aria-hidden />}
          rightSection={
            <Text span size="xs" c="dimmed">
              {isFolder ? format.number(files) : size(bytes)}
            </Text>
          }
          onClick={() => (isFolder ? setToggled(!isOpen) : url.set({ file: path }))}
        />
        {tree.onRemove && (
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={t('removeNamed', { path })}
            onClick={() => tree.onRemove?.(path)}
          >
            <IconTrash size={15} />
          </ActionIcon>
        )}
      </div>
      {isOpen && <Folder {...tree} path={path} />}
    </li>
  );
}

function Preview(query: Place): ReactNode {
  const t = useText();
  const size = useSize();
  const preview = useQuery({
    queryKey: ['data-sources', 'preview', query],
    queryFn: () => read(sourcesApi().GET('/api/data-sources/preview', { params: { query } })),
    staleTime: 'static',
  });
  return (
    <Box p="md">
      <Loaded query={preview}>
        {({ path, bytes, text, isCut }) => (
          <>
            <Group justify="space-between" gap={4} mb="xs">
              <Text size="sm" fw={600} className={classes.path}>{`/sources/${path}`}</Text>
              <Text size="xs" c="dimmed">
                {size(bytes)}
                {isCut && ` · ${t('cut', { size: size(SOURCE_LIMITS.previewBytes) })}`}
              </Text>
            </Group>
            <CodeBlock value={text} />
          </>
        )}
      </Loaded>
    </Box>
  );
}
