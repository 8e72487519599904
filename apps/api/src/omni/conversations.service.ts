import { Injectable } from '@nestjs/common';
import { type Conversation, type ConversationQuery, type OmniReply, say } from '@pxchat/contracts';
import { preview } from '@pxchat/runs';
import { found, Store, type WholeResult } from '@pxchat/store';
import type { Caller } from '../http/endpoint';
import { errorReason } from './present-run';

/** Roles must take turns and there is no role for a judge, so its verdict is the reply to this. */
const GRADING_TURN = 'Grade the answer above.';

function verdictText(result: WholeResult): string {
  const { outcome, grade, reviews } = result;
  const review = reviews?.at(-1);
  return [
    `**Verdict:** ${outcome}`,
    typeof grade?.confidence === 'number' && `**Confidence:** ${grade.confidence}`,
    grade?.rationale && `**Rationale:** ${grade.rationale}`,
    grade?.findings.map(({ message }) => `- ${message.en}`).join('\n'),
    errorReason(result),
    review && `Reviewed as ${review.verdict} by ${review.by}. ${review.note}`.trim(),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** A conversation is a result, with the turns that came before it. */
@Injectable()
export class ConversationsService {
  constructor(private readonly store: Store) {}

  /** The list is for people's own chats, which are not stored. */
  list({ pageSize }: ConversationQuery): OmniReply<'ai conversations-list'> {
    return { pageInfo: { hasNextPage: false, nextCursor: null, pageSize, totalRecords: 0 }, records: [] };
  }

  async get(id: string, caller: Caller, origin: string): Promise<Conversation> {
    // Someone else's conversation gets the very words of one that does not exist.
    const kind = say('result', '結果');
    const { runId, conversation, seq } = await this.store.results.get(id);
    const row = await this.store.runs.get(runId);
    const run = found(caller.keyScope === 'organization' || row.createdBy === caller.userId ? row : null, kind, id);

    const turns = await this.store.results.whole({ runId, from: conversation, to: seq });
    const result = turns.at(-1) as WholeResult;
    const { outcome, grade } = result;
    const [createdAt, updatedAt] = [run.createdAt, run.finishedAt ?? run.startedAt ?? run.createdAt];
    const omniChatUrl = `${origin}/evals/runs/${runId}/results?result=${id}`;
    const exchange = (asked: string, reply: string | null | undefined, jobId: string): Conversation['messages'] => [
      { role: 'user', text: asked, createdAt, jobId: null, omniChatUrl: null },
      ...(typeof reply === 'string'
        ? [{ role: 'assistant', text: reply, createdAt, jobId, omniChatUrl } as const]
        : []),
    ];
    // A turn with no answer ends its conversation: nothing after it was asked.
    const unanswered = turns.findIndex(({ turn }) => typeof turn?.answer !== 'string');
    const asked = unanswered < 0 ? turns : turns.slice(0, unanswered + 1);
    const isGraded = grade !== null && outcome !== null && outcome !== 'cancelled';
    return {
      id,
      name: preview(turns[0]?.case.prompt ?? ''),
      createdAt,
      updatedAt,
      messages: [
        ...asked.flatMap((one) => exchange(one.case.prompt, one.turn?.answer, one.id)),
        ...(isGraded ? exchange(GRADING_TURN, verdictText(result), id) : []),
      ],
      grade: isGraded
        ? { outcome, verdict: grade.verdict, confidence: grade.confidence, rationale: grade.rationale }
        : null,
    };
  }
}
