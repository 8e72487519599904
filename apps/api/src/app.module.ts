import { type DynamicModule, Module, type OnApplicationShutdown } from '@nestjs/common';
import { Workspace } from '@pxchat/runs';
import { Store } from '@pxchat/store';
import { Orchestrator } from '@pxchat/temporal';
import { AccessModule } from './access/access.module';
import { AgentsModule } from './agents/agents.module';
import { CasesModule } from './cases/cases.module';
import { ChatModule } from './chat/chat.module';
import { Context } from './context';
import { CriteriaModule } from './criteria/criteria.module';
import { MetricsModule } from './metrics/metrics.module';
import { ModelsModule } from './models/models.module';
import { OmniModule } from './omni/omni.module';
import { PresetsModule } from './presets/presets.module';
import { ResultsModule } from './results/results.module';
import { RunsModule } from './runs/runs.module';
import { SchedulesModule } from './schedules/schedules.module';
import { SourcesModule } from './sources/sources.module';
import { SuitesModule } from './suites/suites.module';
import { WebhooksModule } from './webhooks/webhooks.module';
import { WorkspaceModule } from './workspace/workspace.module';

@Module({
  imports: [
    WorkspaceModule,
    AccessModule,
    ModelsModule,
    AgentsModule,
    SourcesModule,
    CriteriaModule,
    SuitesModule,
    CasesModule,
    PresetsModule,
    SchedulesModule,
    WebhooksModule,
    RunsModule,
    ResultsModule,
    OmniModule,
    ChatModule,
    MetricsModule,
  ],
})
class AppModule implements OnApplicationShutdown {
  constructor(private readonly orchestrator: Orchestrator) {}

  onApplicationShutdown(): Promise<void> {
    return this.orchestrator.close();
  }
}

/** Without a context the module can be described but not started. */
export function appModule(context?: Context): DynamicModule {
  const providers = [
    { provide: Context, useFactory: () => context },
    { provide: Workspace, useFactory: () => context?.workspace },
    { provide: Store, useFactory: () => context?.workspace.store },
    { provide: Orchestrator, useFactory: () => context && new Orchestrator(context.workspace.config.temporal) },
  ];
  return { module: AppModule, global: true, providers, exports: providers };
}
