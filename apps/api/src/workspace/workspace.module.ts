import { Body, Controller, Get, Module, Patch } from '@nestjs/common';
import { packageVersion } from '@pxchat/config';
import { Health, JsonObject, WorkspaceSettings, WorkspaceSettingsEdit } from '@pxchat/contracts';
import { Store } from '@pxchat/store';
import { Context } from '../context';
import { Endpoint } from '../http/endpoint';

@Controller('api')
class WorkspaceController {
  private readonly version = packageVersion();

  constructor(
    private readonly context: Context,
    private readonly store: Store,
  ) {}

  @Get('health')
  @Endpoint('public', 'Whether the server is up', Health)
  health(): Health {
    return { status: 'ok', version: this.version };
  }

  @Get('openapi.json')
  @Endpoint('viewer', 'This document', JsonObject)
  openApi(): Promise<object> {
    return this.context.describe();
  }

  @Get('settings')
  @Endpoint('viewer', 'The workspace’s settings', WorkspaceSettings)
  settings(): Promise<WorkspaceSettings> {
    return this.store.settings.workspace();
  }

  @Patch('settings')
  @Endpoint('admin', 'Change the workspace’s settings', WorkspaceSettings)
  changeSettings(@Body({ schema: WorkspaceSettingsEdit }) body: WorkspaceSettingsEdit): Promise<WorkspaceSettings> {
    return this.store.settings.changeWorkspace(body);
  }
}

@Module({ controllers: [WorkspaceController] })
export class WorkspaceModule {}
