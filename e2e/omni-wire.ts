import { z } from 'zod';

// Omni's published shapes, written apart from our contracts so that a change to those cannot pass unnoticed.
// Its SDK raises on a missing key, even a nullable one, and on a malformed uuid.

const { object, array, uuid, string, boolean, int, number, literal } = z;
const time = z.iso.datetime();
const text = string().nullable();

const setHeader = object({
  id: uuid(),
  model_id: uuid(),
  name: string(),
  slug: string(),
  description: text,
  is_archived: boolean(),
  created_at: time.nullable(),
  updated_at: time.nullable(),
});
const prompt = object({ id: uuid(), prompt_text: string(), expectation: text, created_at: time, updated_at: time });
const set = object({ prompt_set: setHeader.extend({ prompts: array(prompt) }) });
const sets = object({ prompt_sets: array(setHeader.extend({ prompt_count: int(), latest_run_at: time.nullable() })) });

const runHeader = object({
  id: uuid(),
  prompt_set_id: uuid(),
  model_id: uuid(),
  run_number: int(),
  status: z.enum(['RUNNING', 'COMPLETE', 'CANCELLED']),
  description: text,
  branch_id: uuid().nullable(),
  branch_name: text,
  repeat_count: int(),
  is_archived: boolean(),
  created_at: time.nullable(),
  completed_at: time.nullable(),
});
const result = object({
  id: uuid(),
  prompt: string(),
  expectation: text,
  eval_prompt_id: uuid(),
  repeat_index: int(),
  score: number().nullable(),
  error_reason: text,
  cost: number().nullable(),
  scoring_cost: number().nullable(),
  timing_ms: int().nullable(),
  ai_timing_ms: int().nullable(),
  tool_timing_ms: int().nullable(),
  query_timing_ms: int().nullable(),
  query_count: int().nullable(),
  agentic_job: object({
    id: uuid(),
    conversation_id: uuid().nullable(),
    state: z.enum(['QUEUED', 'EXECUTING', 'DELIVERING', 'COMPLETE', 'FAILED', 'CANCELLED']),
  }),
});
const run = runHeader.extend({ results: array(result) });

const page = (record: z.ZodType) =>
  object({
    pageInfo: object({ hasNextPage: boolean(), nextCursor: text, pageSize: number(), totalRecords: number() }),
    records: array(record),
  });
const conversation = object({ id: uuid(), name: text, createdAt: time, updatedAt: time });
const message = object({
  role: z.enum(['user', 'assistant']),
  text: string(),
  createdAt: time,
  jobId: uuid().nullable(),
  omniChatUrl: z.url().nullable(),
});
const permission = z.enum(
  `QUERY_FULL_MODEL QUERY_SQL VIEW_SQL QUERY_TOPICS RUN_CONTENT_QUERIES DOWNLOAD_CONTENT_QUERY UPLOAD_CSV SCHEDULE
   SAVE_SPREADSHEETS USE_AI USE_IDE USE_WORKBOOKS UPDATE UPDATE_RESTRICTED`.split(/\s+/),
);
const identity = object({
  keyScope: z.enum(['user', 'organization']),
  orgRole: z.enum(['MEMBER', 'ORG_ADMIN']),
  user: object({ id: string(), membershipId: string() }).refine((user) => user.id !== user.membershipId),
  rolesByModel: z.record(
    string(),
    object({ baseRole: string(), roleName: string(), connectionId: string(), permissions: array(permission) }),
  ),
});
const model = object({
  id: string(),
  name: text,
  modelKind: text,
  connectionId: string(),
  baseModelId: text,
  createdAt: string(),
  updatedAt: string(),
  deletedAt: text,
  branches: array(object({ id: string(), name: string() })).optional(),
});
const texts = z.record(string(), string());
const bundle = object({ files: texts, version: number(), checksums: texts.optional() });
const success = object({ success: boolean() });
const issue = object({
  message: string(),
  severity: z.enum(['error', 'warning']),
  is_warning: boolean(),
  yaml_path: string(),
});

/** The code of success, its body, and the codes of refusal that are declared besides 401 and 403. */
export const WIRE: Record<string, [number, z.ZodType, number[]]> = {
  'GET /ai/eval/prompt-sets': [200, sets, [400, 404]],
  'POST /ai/eval/prompt-sets': [201, set, [400, 422]],
  'GET /ai/eval/prompt-sets/*': [200, set, [400, 404]],
  'PATCH /ai/eval/prompt-sets/*': [200, set, [400, 404, 422]],
  'DELETE /ai/eval/prompt-sets/*': [
    200,
    object({ cancelled_job_count: int(), is_archived: literal(true) }),
    [400, 404],
  ],
  'POST /ai/eval/prompt-sets/*/unarchive': [200, set, [400, 404]],
  'GET /ai/eval/runs': [
    200,
    object({ runs: array(runHeader.extend({ stats: object({ terminal: int(), total: int() }) })) }),
    [400, 404],
  ],
  'POST /ai/eval/runs': [201, object({ job_count: int(), run }), [400, 404, 422, 429, 503]],
  'GET /ai/eval/runs/*': [200, object({ run }), [404]],
  'POST /ai/eval/runs/*/cancel': [200, object({ cancelled: int(), total: int(), run }), [404]],
  'DELETE /ai/eval/runs/*': [200, object({ is_archived: literal(true) }), [404]],
  'POST /ai/eval/runs/*/unarchive': [200, object({ is_archived: literal(false) }), [404]],
  'GET /ai/conversations': [200, page(conversation.extend({ lastPrompt: text })), []],
  'GET /ai/conversations/*': [200, conversation.extend({ messages: array(message) }), [404]],
  'GET /whoami': [200, identity, [404]],
  'GET /models': [200, page(model), []],
  'POST /models': [200, success.extend({ model: object({ id: uuid(), modelKind: string(), name: text }) }), [400, 404]],
  'GET /models/*/yaml': [200, bundle, [404]],
  'POST /models/*/yaml': [200, bundle, [400, 404, 409]],
  'DELETE /models/*/yaml': [200, object({}), [400, 404]],
  'GET /models/*/validate': [200, object({ valid: boolean(), issues: array(issue) }), [404]],
  'POST /models/*/branch/*/merge': [
    200,
    success.extend({ git_synced: boolean(), published_drafts_count: number(), failed_drafts_count: number() }),
    [400, 404],
  ],
  'DELETE /models/*/branch/*': [200, success, [404]],
};
