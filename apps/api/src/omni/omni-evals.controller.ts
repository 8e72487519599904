import { Body, Controller, Param, Query, Req, type StreamableFile } from '@nestjs/common';
import {
  type Conversation,
  ConversationQuery,
  EvalRunQuery,
  Id,
  NewEvalRun,
  NewPromptSet,
  OMNI_PREFIX,
  type OmniReply,
  PromptSetEdit,
  PromptSetQuery,
} from '@pxchat/contracts';
import type { FastifyRequest } from 'fastify';
import { publicOrigin } from '../access/site';
import { type Caller, Who } from '../http/endpoint';
import { ConversationsService } from './conversations.service';
import { EvalRunsService } from './eval-runs.service';
import { Operation } from './operation';
import { PromptSetsService } from './prompt-sets.service';

type OneSet = Promise<OmniReply<'ai-eval prompt-sets-get'>>;

const SetId = Param('promptSetId', { schema: Id });

@Controller(OMNI_PREFIX)
export class OmniEvalsController {
  constructor(
    private readonly sets: PromptSetsService,
    private readonly runs: EvalRunsService,
    private readonly conversations: ConversationsService,
  ) {}

  @Operation('ai-eval prompt-sets-list')
  async listSets(
    @Query({ schema: PromptSetQuery }) query: PromptSetQuery,
  ): Promise<OmniReply<'ai-eval prompt-sets-list'>> {
    return { prompt_sets: await this.sets.list(query) };
  }

  @Operation('ai-eval prompt-sets-create')
  createSet(@Body({ schema: NewPromptSet }) body: NewPromptSet): OneSet {
    return this.sets.create(body);
  }

  @Operation('ai-eval prompt-sets-get')
  getSet(@SetId id: string): OneSet {
    return this.sets.get(id);
  }

  @Operation('ai-eval prompt-sets-update')
  changeSet(@SetId id: string, @Body({ schema: PromptSetEdit }) body: PromptSetEdit): OneSet {
    return this.sets.change(id, body);
  }

  @Operation('ai-eval prompt-sets-archive')
  archiveSet(@SetId id: string): Promise<OmniReply<'ai-eval prompt-sets-archive'>> {
    return this.sets.archive(id);
  }

  @Operation('ai-eval prompt-sets-unarchive')
  restoreSet(@SetId id: string): OneSet {
    return this.sets.restore(id);
  }

  @Operation('ai-eval runs-list')
  listRuns(@Query({ schema: EvalRunQuery }) query: EvalRunQuery): Promise<OmniReply<'ai-eval runs-list'>> {
    return this.runs.list(query);
  }

  @Operation('ai-eval runs-create')
  startRun(@Body({ schema: NewEvalRun }) body: NewEvalRun, @Who() caller: Caller): Promise<StreamableFile> {
    return this.runs.start(body, caller);
  }

  @Operation('ai-eval runs-get')
  getRun(@Param('runId') id: string): Promise<StreamableFile> {
    return this.runs.get(id);
  }

  @Operation('ai-eval runs-cancel')
  cancelRun(@Param('runId') id: string): Promise<StreamableFile> {
    return this.runs.cancel(id);
  }

  @Operation('ai-eval runs-archive')
  archiveRun(@Param('runId') id: string): Promise<OmniReply<'ai-eval runs-archive'>> {
    return this.runs.archive(id);
  }

  @Operation('ai-eval runs-unarchive')
  restoreRun(@Param('runId') id: string): Promise<OmniReply<'ai-eval runs-unarchive'>> {
    return this.runs.restore(id);
  }

  @Operation('ai conversations-list')
  listConversations(
    @Query({ schema: ConversationQuery }) query: ConversationQuery,
  ): OmniReply<'ai conversations-list'> {
    return this.conversations.list(query);
  }

  @Operation('ai conversation-detail')
  getConversation(
    @Param('conversationId') id: string,
    @Who() caller: Caller,
    @Req() request: FastifyRequest,
  ): Promise<Conversation> {
    return this.conversations.get(id, caller, publicOrigin(request));
  }
}
