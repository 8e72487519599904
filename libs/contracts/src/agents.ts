import { z } from 'zod';
import { Id, JsonObject, MessageSchema, Name, PageQuery, Time } from './common';
import { Setup, SignalDefinition, ToolName } from './setups';

const Version = z
  .int()
  .min(1)
  .max(2 ** 31 - 1);
const QueryVersion = z.coerce.number().pipe(Version);
const PlainName = Name.regex(/^(?!\.+$)[^@\p{Cc}]+$/u, 'A name cannot hold "@", which joins an agent and a branch');

/** A setup is given in one of two forms. It is checked as a `Setup` once its kind is known, for clearer errors. */
export const SetupSource = z.strictObject({
  setup: JsonObject.optional().describe('A Setup'),
  yaml: z.string().max(2_000_000).optional().describe('The same, as YAML'),
});
export type SetupSource = z.infer<typeof SetupSource>;

export const NewAgent = z.strictObject({ name: PlainName, ...SetupSource.shape });
export type NewAgent = z.infer<typeof NewAgent>;

export const SetupEdit = SetupSource.extend({
  branch: Name.optional().describe('The main line if left out'),
  version: Version.optional().describe('The version that was edited; a stale one is a conflict'),
});
export type SetupEdit = z.infer<typeof SetupEdit>;

export const Branch = z
  .object({
    id: Id,
    name: z.string(),
    version: z.int(),
    baseVersion: z.int().describe('The version of the main line that it started from'),
    behind: z.int().describe('How many versions the main line has gained since'),
    createdAt: Time,
  })
  .meta({ id: 'Branch' });
export type Branch = z.infer<typeof Branch>;

export const NewBranch = z.strictObject({ name: PlainName });
export type NewBranch = z.infer<typeof NewBranch>;

export const Merge = z.strictObject({ keepBranch: z.boolean().default(false) });
export type Merge = z.infer<typeof Merge>;

/** An agent, with the latest version of its main line. */
export const Agent = z
  .object({
    id: Id,
    name: z.string(),
    isDefault: z.boolean(),
    kind: z.enum(['pi', 'http', 'openai']),
    model: z.string().nullable(),
    tools: z.array(ToolName),
    signals: z.array(z.string()),
    version: z.int(),
    branches: z.array(Branch),
    createdAt: Time,
    updatedAt: Time,
  })
  .meta({ id: 'Agent' });
export type Agent = z.infer<typeof Agent>;

export const VersionHeader = z
  .object({
    version: z.int().describe('Counts up over the main line and the branches together'),
    branch: z.string().nullable().describe('Where it was saved; null is the main line'),
    createdBy: z.string().nullable(),
    createdAt: Time,
  })
  .meta({ id: 'VersionHeader' });
export type VersionHeader = z.infer<typeof VersionHeader>;

export const SetupVersion = z
  .object({ ...VersionHeader.shape, setup: Setup, yaml: z.string() })
  .meta({ id: 'SetupVersion' });
export type SetupVersion = z.infer<typeof SetupVersion>;

export const SetupQuery = z.strictObject({
  branch: Name.optional().describe('The main line if left out'),
  version: QueryVersion.optional().describe('The latest if left out'),
});
export type SetupQuery = z.infer<typeof SetupQuery>;

export const VersionQuery = z.strictObject({ ...PageQuery.shape, branch: SetupQuery.shape.branch });
export type VersionQuery = z.infer<typeof VersionQuery>;

export const DiffQuery = z.strictObject({
  branch: Name.optional().describe('Shows what this branch has changed since it started'),
  from: QueryVersion.optional().describe('The version before `to` if left out'),
  to: QueryVersion.optional().describe('The latest if left out'),
});
export type DiffQuery = z.infer<typeof DiffQuery>;

export const SetupDiff = z
  .object({ from: z.int(), to: z.int(), patch: z.string().describe('A unified diff of the YAML; empty if equal') })
  .meta({ id: 'SetupDiff' });
export type SetupDiff = z.infer<typeof SetupDiff>;

export const ValidationRequest = SetupEdit.omit({ version: true });
export type ValidationRequest = z.infer<typeof ValidationRequest>;

export const SetupIssue = z
  .object({ severity: z.enum(['error', 'warning']), path: z.string().optional(), message: MessageSchema })
  .meta({ id: 'SetupIssue' });
export type SetupIssue = z.infer<typeof SetupIssue>;

export const Validation = z.object({ valid: z.boolean(), issues: z.array(SetupIssue) }).meta({ id: 'Validation' });
export type Validation = z.infer<typeof Validation>;

export const NewSignal = z.strictObject({
  name: z
    .string()
    .max(100)
    .regex(/^[\p{L}\p{N}][\p{L}\p{N}_.:-]*$/u, 'Use letters, digits, "_", "-", "." and ":", with no spaces'),
  description: z.string().trim().min(1).max(4000).describe('Tells the agent when to send it, and with what payload'),
});
export type NewSignal = z.infer<typeof NewSignal>;

export const SignalEdit = z.strictObject({ description: NewSignal.shape.description, isActive: z.boolean() }).partial();
export type SignalEdit = z.infer<typeof SignalEdit>;

export const Signal = z
  .object({
    ...SignalDefinition.shape,
    isActive: z.boolean(),
    agents: z.array(z.string()).describe('The setups whose main line has chosen it'),
    createdAt: Time,
  })
  .meta({ id: 'Signal' });
export type Signal = z.infer<typeof Signal>;
