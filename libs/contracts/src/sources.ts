import { z } from 'zod';
import { Name, QueryFlag, Time } from './common';
import { LIMITS } from './limits';

/** `docs/data-sources.md` lists these for users. */
export const SOURCE_LIMITS = {
  archiveBytes: LIMITS.importBytes,
  entries: 100_000,
  fileBytes: 100 * 1024 * 1024,
  unpackedBytes: 1024 * 1024 * 1024,
  compressionRatio: 200,
  pathBytes: 768,
  nameBytes: 255,
  previewBytes: 256 * 1024,
} as const;

export const RevisionId = z.string().regex(/^\d{8}T\d{9}Z-[0-9a-f]{6}$/, 'Give a revision’s id');

/** Relative to `/sources`. The empty path is `/sources` itself. */
export const SourcePath = z.string().max(SOURCE_LIMITS.pathBytes);

export const SourceFile = z.object({ path: z.string(), bytes: z.int(), sha256: z.string() });
export type SourceFile = z.infer<typeof SourceFile>;

export const Revision = z
  .object({
    id: z.string(),
    isActive: z.boolean(),
    change: z.enum(['import', 'removal']),
    archiveName: z.string().nullable(),
    folder: z.string().describe('Where the archive went, or what was removed'),
    files: z.int(),
    bytes: z.int(),
    createdAt: Time,
  })
  .meta({ id: 'Revision' });
export type Revision = z.infer<typeof Revision>;

export const SourcesStatus = z
  .object({
    activeRevision: z.string().nullable(),
    revisions: z.array(Revision.extend({ isPinned: z.boolean() })).describe('Newest first'),
    maxInactiveRevisions: z.int(),
    writes: z.object({
      enabled: z.boolean(),
      isFixed: z.boolean().describe('PXCHAT_SOURCES_WRITE_ENABLED decides, and the switch has no effect'),
    }),
  })
  .meta({ id: 'SourcesStatus' });
export type SourcesStatus = z.infer<typeof SourcesStatus>;

export const WriteSwitch = z.strictObject({ enabled: z.boolean() });
export type WriteSwitch = z.infer<typeof WriteSwitch>;

/** The request's body is the archive's bytes. */
export const ArchiveQuery = z.strictObject({
  fileName: Name.optional(),
  into: SourcePath.optional().describe('The folder that receives the files; the top one if left out'),
  encoding: Name.optional().describe('Of entry names that are not UTF-8'),
  replace: QueryFlag.optional().describe('Drops the folder’s files that the archive lacks'),
});
export type ArchiveQuery = z.infer<typeof ArchiveQuery>;

export const ArchiveReport = z
  .object({
    revision: Revision,
    added: z.int(),
    changed: z.int(),
    unchanged: z.int(),
    removed: z.int(),
    skipped: z.int().describe('Finder and Explorer litter'),
  })
  .meta({ id: 'ArchiveReport' });
export type ArchiveReport = z.infer<typeof ArchiveReport>;

export const SourceQuery = z.strictObject({
  path: SourcePath.optional(),
  revision: RevisionId.optional().describe('The active one if left out'),
});
export type SourceQuery = z.infer<typeof SourceQuery>;

export const Removal = z.strictObject({
  path: SourcePath.min(1).describe('A file or a folder; `/sources` is everything'),
});
export type Removal = z.infer<typeof Removal>;

export const SourceEntry = z
  .object({ name: z.string(), path: z.string(), type: z.enum(['folder', 'file']), files: z.int(), bytes: z.int() })
  .meta({ id: 'SourceEntry' });
export type SourceEntry = z.infer<typeof SourceEntry>;

export const SourceTree = z
  .object({
    revision: z.string().nullable(),
    path: z.string(),
    entries: z.array(SourceEntry).describe('What the folder holds directly, folders first'),
  })
  .meta({ id: 'SourceTree' });
export type SourceTree = z.infer<typeof SourceTree>;

export const SourcePreview = z
  .object({ revision: z.string(), path: z.string(), bytes: z.int(), text: z.string(), isCut: z.boolean() })
  .meta({ id: 'SourcePreview' });
export type SourcePreview = z.infer<typeof SourcePreview>;

export const Prune = z.strictObject({
  revisions: z.array(RevisionId).min(1).max(200).optional().describe('Every inactive revision if left out'),
});
export type Prune = z.infer<typeof Prune>;

export const PruneReport = z
  .object({ removed: z.array(z.string()), pinned: z.array(z.string()).describe('Kept for work in progress') })
  .meta({ id: 'PruneReport' });
export type PruneReport = z.infer<typeof PruneReport>;
