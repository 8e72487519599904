import { z } from 'zod';
import { Identity } from '../access';
import { NewBranch } from '../agents';
import { Id, PageQuery, Time } from '../common';
import { IdList } from './prompt-sets';

// On this API a "model" is an agent setup, or one of its branches.

/** Omni's clients need every model to have a connection. Here all have this one, which stands for the workspace. */
export const OMNI_CONNECTION_ID = '00000000-0000-4000-8000-000000000001';

export const WhoamiQuery = z.object({ modelId: IdList.optional().describe('Only these agent setups, between commas') });
export type WhoamiQuery = z.infer<typeof WhoamiQuery>;

export const Whoami = z
  .object({
    keyScope: Identity.shape.keyScope,
    orgRole: z.enum(['MEMBER', 'ORG_ADMIN']),
    user: z.object({ id: Id, membershipId: Id, name: z.string() }),
    role: Identity.shape.role,
    rolesByModel: z.record(
      z.string(),
      z.object({ baseRole: z.string(), roleName: z.string(), connectionId: Id, permissions: z.array(z.string()) }),
    ),
  })
  .meta({ id: 'Whoami' });
export type Whoami = z.infer<typeof Whoami>;

const Flag = z.enum(['0', '1', 'true', 'false']).transform((value) => value === '1' || value === 'true');
const Count = z.coerce.number().int().min(1);
const ModelKind = z.enum(['SCHEMA', 'SHARED', 'SHARED_EXTENSION', 'BRANCH', 'WORKBOOK', 'QUERY']);

export const OmniModelQuery = z.object({
  modelId: Id.optional(),
  baseModelId: Id.optional(),
  connectionId: Id.optional(),
  name: z.string().optional(),
  modelKind: ModelKind.optional(),
  include: z.string().optional().describe('activeBranches adds each setup’s branches'),
  includeDeleted: Flag.optional(),
  sortField: z
    .enum(['name', 'modelKind', 'connectionId', 'baseModelId', 'createdAt', 'updatedAt'])
    .default('createdAt'),
  sortDirection: z.enum(['asc', 'desc']).default('asc'),
  cursor: PageQuery.shape.cursor,
  pageSize: Count.default(100),
});
export type OmniModelQuery = z.infer<typeof OmniModelQuery>;

export const OmniModel = z
  .object({
    id: Id,
    name: z.string(),
    modelKind: z.enum(['SHARED', 'BRANCH']),
    connectionId: Id,
    baseModelId: Id.nullable(),
    createdAt: Time,
    updatedAt: Time,
    deletedAt: Time.nullable(),
    branches: z.array(z.object({ id: Id, name: z.string() })).optional(),
  })
  .meta({ id: 'OmniModel' });
export type OmniModel = z.infer<typeof OmniModel>;

export const NewOmniModel = z.object({
  connectionId: z.string().describe('As any record of the list has it'),
  modelKind: ModelKind.exclude(['WORKBOOK']).default('SCHEMA').describe('Only SHARED and BRANCH can be created'),
  baseModelId: z.string().optional().describe('The setup to branch, or to copy'),
  modelName: NewBranch.shape.name.optional(),
});
export type NewOmniModel = z.infer<typeof NewOmniModel>;

const branchId = Id.optional().describe('The main line if left out');
const FileName = z.string().min(1).max(300).describe('model, or NAME.topic');
/** A setup has no layers, so every mode reads and writes the same files. */
const mode = z.enum(['combined', 'extension', 'staged', 'merged', 'fully-resolved', 'history']).optional();

export const YamlQuery = z.object({
  branchId,
  fileName: FileName.optional(),
  mode: mode.describe('Every mode gives the same files'),
  includeChecksums: Flag.optional().describe('true adds a checksum for each file'),
});
export type YamlQuery = z.infer<typeof YamlQuery>;

export const YamlWrite = z.strictObject({
  branchId,
  fileName: FileName,
  yaml: z.string().max(2_000_000).describe('The whole file'),
  previousChecksum: z.string().optional().describe('That of the file as it was read; a stale one is a conflict'),
  mode,
  fullyResolved: z.boolean().optional(),
  fetchedAtMillis: z.number().optional(),
  commitMessage: z.string().optional(),
});
export type YamlWrite = z.infer<typeof YamlWrite>;

export const YamlDeletion = z.object({
  branchId,
  fileName: FileName.regex(/\.(?:topic|view)$/).describe('NAME.topic'),
});
export type YamlDeletion = z.infer<typeof YamlDeletion>;

export const YamlBundle = z
  .object({
    files: z.record(z.string(), z.string()),
    version: z.int(),
    checksums: z.record(z.string(), z.string()).optional(),
  })
  .meta({ id: 'YamlBundle' });
export type YamlBundle = z.infer<typeof YamlBundle>;

export const OmniValidationQuery = z.object({ branchId, limit: Count.optional().describe('The most issues to list') });
export type OmniValidationQuery = z.infer<typeof OmniValidationQuery>;

export const OmniValidation = z.object({
  valid: z.boolean(),
  issues: z.array(
    z.object({
      message: z.string(),
      severity: z.enum(['error', 'warning']),
      is_warning: z.boolean(),
      yaml_path: z.string(),
    }),
  ),
});
export type OmniValidation = z.infer<typeof OmniValidation>;

export const OmniMerge = z.object({
  delete_branch: z.boolean().default(false),
  publish_drafts: z.boolean().optional(),
  force_override_git_settings: z.boolean().optional(),
  commit_message: z.string().optional(),
});
export type OmniMerge = z.infer<typeof OmniMerge>;
