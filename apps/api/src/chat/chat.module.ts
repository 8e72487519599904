import { Body, Controller, Get, Module, Param, Post, Redirect, Req, Res, type StreamableFile } from '@nestjs/common';
import { ApiExcludeEndpoint } from '@nestjs/swagger';
import { Case, CHAT_LIMITS, ChatDraft, ChatRequest } from '@pxchat/contracts';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { CasesModule } from '../cases/cases.module';
import { Endpoint } from '../http/endpoint';
import { ChatService } from './chat.service';
import { ChatDraftsService } from './drafts.service';
import { chatLink } from './link';
import { isTrusted } from './trust';

@Controller()
class ChatController {
  constructor(
    private readonly chat: ChatService,
    private readonly drafts: ChatDraftsService,
  ) {}

  @Post('api/chat')
  @Endpoint('querier', 'Answer a chat turn, as a UI message stream of the AI SDK', 'events', {
    admits: isTrusted,
    maxBytes: 2 * CHAT_LIMITS.requestBytes,
  })
  answer(
    @Body({ schema: ChatRequest }) body: ChatRequest,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<StreamableFile> {
    return this.chat.answer(body, request, reply);
  }

  @Post('api/suites/:slug/chat-drafts')
  @Endpoint('querier', 'Turn a chat turn into a draft case', Case, { status: 201 })
  draft(@Param('slug') slug: string, @Body({ schema: ChatDraft }) body: ChatDraft): Promise<Case> {
    return this.drafts.draft(slug, body);
  }

  @Get('chat')
  @Redirect()
  @ApiExcludeEndpoint()
  link(@Req() request: FastifyRequest): { url: string } {
    return { url: chatLink(request) };
  }
}

@Module({ imports: [CasesModule], controllers: [ChatController], providers: [ChatService, ChatDraftsService] })
export class ChatModule {}
