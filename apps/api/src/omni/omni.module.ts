import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/agents.module';
import { RunsModule } from '../runs/runs.module';
import { ConversationsService } from './conversations.service';
import { EvalRunsService } from './eval-runs.service';
import { OmniEvalsController } from './omni-evals.controller';
import { OmniModelsController } from './omni-models.controller';
import { OmniModelsService } from './omni-models.service';
import { PromptSetsController } from './prompt-sets.controller';
import { PromptSetsService } from './prompt-sets.service';
import { RetentionService } from './retention.service';
import { YamlService } from './yaml.service';

@Module({
  imports: [AgentsModule, RunsModule],
  controllers: [OmniEvalsController, OmniModelsController, PromptSetsController],
  providers: [
    PromptSetsService,
    EvalRunsService,
    ConversationsService,
    OmniModelsService,
    YamlService,
    RetentionService,
  ],
})
export class OmniModule {}
