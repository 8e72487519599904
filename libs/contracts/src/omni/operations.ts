import { z } from 'zod';
import type { Role } from '../access';
import { Id } from '../common';
import { Conversation, ConversationQuery, ConversationSummary } from './conversations';
import {
  NewOmniModel,
  OmniMerge,
  OmniModel,
  OmniModelQuery,
  OmniValidation,
  OmniValidationQuery,
  Whoami,
  WhoamiQuery,
  YamlBundle,
  YamlDeletion,
  YamlQuery,
  YamlWrite,
} from './models';
import { NewPromptSet, PromptSet, PromptSetEdit, PromptSetQuery, PromptSetSummary } from './prompt-sets';
import { EvalRun, EvalRunQuery, EvalRunSummary, NewEvalRun } from './runs';

export const OMNI_PREFIX = '/api/v1';

/** One operation of the Omni-compatible API. Its route and its command are both made from this. */
export interface OmniOperation {
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  /** Under `OMNI_PREFIX`, with `:name` for a parameter. */
  path: string;
  role: Role;
  summary: string;
  query?: z.ZodObject;
  body?: z.ZodObject;
  returns: z.ZodType;
  status?: 201;
}

function omniPage<T extends z.ZodType>(record: T): z.ZodObject<{ pageInfo: typeof PageInfo; records: z.ZodArray<T> }> {
  return z.object({ pageInfo: PageInfo, records: z.array(record) });
}

const PageInfo = z.object({
  hasNextPage: z.boolean(),
  nextCursor: z.string().nullable(),
  pageSize: z.number(),
  totalRecords: z.int(),
});
const OneSet = z.object({ prompt_set: PromptSet });
const Success = z.object({ success: z.boolean() });

const [SETS, SET] = ['/ai/eval/prompt-sets', '/ai/eval/prompt-sets/:promptSetId'];
const [RUNS, RUN] = ['/ai/eval/runs', '/ai/eval/runs/:runId'];
const [YAML, BRANCH] = ['/models/:modelId/yaml', '/models/:modelId/branch/:branchName'];

/** Keyed by the group and the name of the command. */
export const OMNI_OPERATIONS = {
  'ai-eval prompt-sets-list': {
    method: 'GET',
    path: SETS,
    role: 'querier',
    summary: 'List prompt sets',
    query: PromptSetQuery,
    returns: z.object({ prompt_sets: z.array(PromptSetSummary) }),
  },
  'ai-eval prompt-sets-create': {
    method: 'POST',
    path: SETS,
    role: 'querier',
    summary: 'Create a prompt set',
    body: NewPromptSet,
    returns: OneSet,
    status: 201,
  },
  'ai-eval prompt-sets-get': {
    method: 'GET',
    path: SET,
    role: 'querier',
    summary: 'Get a prompt set with its prompts',
    returns: OneSet,
  },
  'ai-eval prompt-sets-update': {
    method: 'PATCH',
    path: SET,
    role: 'querier',
    summary: 'Change a prompt set, or replace its prompts',
    body: PromptSetEdit,
    returns: OneSet,
  },
  'ai-eval prompt-sets-archive': {
    method: 'DELETE',
    path: SET,
    role: 'querier',
    summary: 'Archive a prompt set, and cancel its unfinished runs',
    returns: z.object({ cancelled_job_count: z.int(), is_archived: z.literal(true) }),
  },
  'ai-eval prompt-sets-unarchive': {
    method: 'POST',
    path: `${SET}/unarchive`,
    role: 'querier',
    summary: 'Restore an archived prompt set',
    returns: OneSet,
  },
  'ai-eval runs-list': {
    method: 'GET',
    path: RUNS,
    role: 'querier',
    summary: 'List the runs of a prompt set, newest first',
    query: EvalRunQuery,
    returns: z.object({ runs: z.array(EvalRunSummary) }),
  },
  'ai-eval runs-create': {
    method: 'POST',
    path: RUNS,
    role: 'querier',
    summary: 'Start a run of a prompt set, on the main line or a branch',
    body: NewEvalRun,
    returns: z.object({ job_count: z.int(), run: EvalRun }),
    status: 201,
  },
  'ai-eval runs-get': {
    method: 'GET',
    path: RUN,
    role: 'querier',
    summary: 'Get a run with its results',
    returns: z.object({ run: EvalRun }),
  },
  'ai-eval runs-cancel': {
    method: 'POST',
    path: `${RUN}/cancel`,
    role: 'querier',
    summary: 'Cancel a run, and archive it',
    returns: z.object({ cancelled: z.int(), total: z.int(), run: EvalRun }),
  },
  'ai-eval runs-archive': {
    method: 'DELETE',
    path: RUN,
    role: 'querier',
    summary: 'Archive a run, and cancel it if it is unfinished',
    returns: z.object({ is_archived: z.literal(true) }),
  },
  'ai-eval runs-unarchive': {
    method: 'POST',
    path: `${RUN}/unarchive`,
    role: 'querier',
    summary: 'Restore an archived run',
    returns: z.object({ is_archived: z.literal(false) }),
  },
  'ai conversations-list': {
    method: 'GET',
    path: '/ai/conversations',
    role: 'querier',
    summary: 'List conversations. It is empty: chats are not stored, and those of evals are left out',
    query: ConversationQuery,
    returns: omniPage(ConversationSummary),
  },
  'ai conversation-detail': {
    method: 'GET',
    path: '/ai/conversations/:conversationId',
    role: 'querier',
    summary: 'Get the conversation of a result, with the judge’s verdict and rationale',
    returns: Conversation,
  },
  'whoami whoami': {
    method: 'GET',
    path: '/whoami',
    role: 'viewer',
    summary: 'Whose credential this is, and what it may do',
    query: WhoamiQuery,
    returns: Whoami,
  },
  'models list': {
    method: 'GET',
    path: '/models',
    role: 'viewer',
    summary: 'List agent setups and their branches',
    query: OmniModelQuery,
    returns: omniPage(OmniModel),
  },
  'models create': {
    method: 'POST',
    path: '/models',
    role: 'querier',
    summary: 'Create a branch or, as an admin, an agent setup',
    body: NewOmniModel,
    returns: Success.extend({ model: z.object({ id: Id, modelKind: z.string(), name: z.string() }) }),
  },
  'models yaml-get': {
    method: 'GET',
    path: YAML,
    role: 'viewer',
    summary: 'Get an agent setup as YAML files',
    query: YamlQuery,
    returns: YamlBundle,
  },
  'models yaml-create': {
    method: 'POST',
    path: YAML,
    role: 'querier',
    summary: 'Write one YAML file of a branch or, as an admin, of the main line',
    body: YamlWrite,
    returns: YamlBundle,
  },
  'models yaml-delete': {
    method: 'DELETE',
    path: YAML,
    role: 'querier',
    summary: 'Delete a topic from a branch or, as an admin, from the main line',
    query: YamlDeletion,
    returns: Success,
  },
  'models validate': {
    method: 'GET',
    path: '/models/:modelId/validate',
    role: 'viewer',
    summary: 'Check an agent setup or a branch',
    query: OmniValidationQuery,
    returns: OmniValidation,
  },
  'models merge-branch': {
    method: 'POST',
    path: `${BRANCH}/merge`,
    role: 'admin',
    summary: 'Merge a branch into the main line',
    body: OmniMerge,
    returns: Success.extend({ git_synced: z.boolean(), published_drafts_count: z.int(), failed_drafts_count: z.int() }),
  },
  'models delete-branch': {
    method: 'DELETE',
    path: BRANCH,
    role: 'querier',
    summary: 'Delete a branch',
    returns: Success,
  },
} satisfies Record<string, OmniOperation>;

export type OmniCommand = keyof typeof OMNI_OPERATIONS;

export type OmniReply<Command extends OmniCommand> = z.output<(typeof OMNI_OPERATIONS)[Command]['returns']>;
