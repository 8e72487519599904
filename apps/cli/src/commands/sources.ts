import { basename } from 'node:path';
import { read, upload } from '@pxchat/client';
import type { ArchiveReport, Generation, PruneReport, SourcesStatus, SourceTree } from '@pxchat/contracts';
import { Argument } from 'commander';
import { readBytes } from '../files';
import { localTime, table } from '../text';
import type { Register } from '.';
import { indexAndWait, indexedLine } from './knowledge';

const INDEX_HINT = 'ragSearch sees the change once you run `pxeval knowledge index`.';

interface ImportFlags {
  into?: string;
  encoding?: string;
  replace?: boolean;
  index?: boolean;
}

function importLines(report: ArchiveReport & { generation?: Generation }): string[] {
  const { revision, generation, ...counts } = report;
  const tally = Object.entries(counts).flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []));
  return [
    `Imported into /sources/${revision.folder} as revision ${revision.id}: ${tally.join(', ')}.`,
    generation ? indexedLine(generation) : INDEX_HINT,
  ];
}

function writesLine({ writes: { enabled, isFixed } }: SourcesStatus): string {
  if (isFixed) return `Writes are kept ${enabled ? 'on' : 'off'} by PXCHAT_SOURCES_WRITE_ENABLED.`;
  return enabled ? 'Writes are on.' : 'Writes are off. `pxeval sources writes on` switches them on.';
}

function statusLines(status: SourcesStatus): string[] {
  const revisions = table(
    status.revisions,
    {
      REVISION: ({ id }) => id,
      STATE: ({ isActive, isPinned }) => (isActive ? 'active' : isPinned ? 'pinned' : ''),
      CREATED: ({ createdAt }) => localTime(createdAt),
      FILES: ({ files }) => files,
      CHANGE: ({ change, archiveName, folder }) =>
        `${change === 'removal' ? 'removed' : `${archiveName ?? 'a ZIP'} into`} /sources/${folder}`,
    },
    'No revisions. Import one with `pxeval sources import FILE.zip`.',
  );
  return [revisions, '', writesLine(status)];
}

function folderTable({ entries }: SourceTree): string {
  return table(entries, {
    FILES: ({ files }) => files,
    BYTES: ({ bytes }) => bytes,
    NAME: ({ name, type }) => (type === 'folder' ? `${name}/` : name),
  });
}

function pruneLines({ removed, pinned }: PruneReport): string[] {
  return [
    removed.length > 0 ? `Pruned ${removed.join(', ')}.` : 'Nothing was pruned.',
    ...(pinned.length > 0 ? [`Kept for work in progress: ${pinned.join(', ')}.`] : []),
  ];
}

export const register: Register = (program, cli) => {
  const sources = program.command('sources').description('the files that agents read as /sources');

  sources
    .command('import <file.zip>')
    .description('import a ZIP of text files as a new revision')
    .option('--into <folder>', 'the folder of /sources that receives them')
    .option('--replace', 'remove the folder’s files that the ZIP lacks')
    .option('--encoding <name>', 'of entry names that are not UTF-8, such as shift_jis')
    .option('--index', 'then index the folder for ragSearch')
    .action(async (file: string, { into, encoding, replace, index }: ImportFlags) => {
      const archive = upload(await readBytes(file));
      const fileName = file === '-' ? undefined : basename(file);
      const query = { fileName, into, encoding, replace: replace ? ('true' as const) : undefined };
      const report = await read(
        (await cli.api()).POST('/api/data-sources/revisions', { params: { query }, ...archive }),
      );
      if (!index) return cli.print(report, importLines);
      const { id: revision, folder } = report.revision;
      const generation = await indexAndWait(cli, { revision, folder }).catch((error: unknown) => {
        cli.note(`Imported as revision ${revision}, but not indexed.`);
        throw error;
      });
      cli.print({ ...report, generation }, importLines);
    });

  sources
    .command('list')
    .alias('status')
    .description('list the revisions')
    .action(async () => cli.print(await read((await cli.api()).GET('/api/data-sources')), statusLines));

  sources
    .command('writes')
    .description('switch imports, removals, activation and pruning on or off')
    .addArgument(new Argument('<state>').choices(['on', 'off']))
    .action(async (state: string) => {
      const body = { enabled: state === 'on' };
      cli.print(await read((await cli.api()).PUT('/api/data-sources/writes', { body })), writesLine);
    });

  sources
    .command('ls [folder]')
    .description('list a folder')
    .option('--revision <id>', 'instead of the active one')
    .action(async (path: string | undefined, { revision }: { revision?: string }) => {
      const params = { query: { path, revision } };
      cli.print(await read((await cli.api()).GET('/api/data-sources/tree', { params })), folderTable);
    });

  sources
    .command('preview <file>')
    .description('show the start of a file')
    .option('--revision <id>', 'instead of the active one')
    .action(async (path: string, { revision }: { revision?: string }) => {
      const params = { query: { path, revision } };
      const preview = await read((await cli.api()).GET('/api/data-sources/preview', { params }));
      cli.print(preview, ({ text }) => text.trimEnd());
      if (preview.isCut) cli.note(`This is only the start of the file’s ${preview.bytes} bytes.`);
    });

  sources
    .command('remove <path>')
    .description('make a new revision without a file or folder')
    .action(async (path: string) => {
      const revision = await read((await cli.api()).DELETE('/api/data-sources/tree', { params: { query: { path } } }));
      cli.print(revision, ({ id, folder }) => [`Removed /sources/${folder} in revision ${id}.`, INDEX_HINT]);
    });

  sources
    .command('activate <revision>')
    .description('make another revision the active one')
    .action(async (id: string) => {
      const params = { path: { id } };
      const revision = await read((await cli.api()).POST('/api/data-sources/revisions/{id}/activate', { params }));
      cli.print(revision, () => [`Revision ${id} is active.`, INDEX_HINT]);
    });

  sources
    .command('prune [revisions...]')
    .description('delete these revisions, or every inactive one that nothing in progress pins')
    .action(async (chosen: string[]) => {
      const body = { revisions: chosen.length > 0 ? chosen : undefined };
      cli.print(await read((await cli.api()).POST('/api/data-sources/prune', { body })), pruneLines);
    });
};
