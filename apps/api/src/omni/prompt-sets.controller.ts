import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { NewPrompts, PromptSetQuery, PromptSetSummary } from '@pxchat/contracts';
import { Endpoint } from '../http/endpoint';
import { PromptSetsService } from './prompt-sets.service';

/** What Omni's contract lacks: reading as a viewer, and adding prompts without sending back all the others. */
@Controller('api/prompt-sets')
export class PromptSetsController {
  constructor(private readonly sets: PromptSetsService) {}

  @Get()
  @Endpoint('viewer', 'List prompt sets', PromptSetSummary.array())
  list(@Query({ schema: PromptSetQuery }) query: PromptSetQuery): Promise<PromptSetSummary[]> {
    return this.sets.list(query);
  }

  @Get(':id')
  @Endpoint('viewer', 'Get a prompt set. Its prompts are the active cases of its suite', PromptSetSummary)
  get(@Param('id') id: string): Promise<PromptSetSummary> {
    return this.sets.summary(id);
  }

  @Post(':id/prompts')
  @Endpoint('querier', 'Add prompts at the end of a set', PromptSetSummary)
  add(@Param('id') id: string, @Body({ schema: NewPrompts }) body: NewPrompts): Promise<PromptSetSummary> {
    return this.sets.add(id, body);
  }
}
