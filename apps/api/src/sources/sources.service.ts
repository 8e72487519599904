import { Injectable } from '@nestjs/common';
import type { Prune, PruneReport, SourcesStatus, WriteSwitch } from '@pxchat/contracts';
import { Workspace } from '@pxchat/runs';
import type { Sources } from '@pxchat/sources';

@Injectable()
export class SourcesService {
  constructor(private readonly workspace: Workspace) {}

  get revisions(): Sources {
    return this.workspace.data.sources;
  }

  status(): Promise<SourcesStatus> {
    return this.revisions.status(this.pins);
  }

  async switchWrites({ enabled }: WriteSwitch): Promise<SourcesStatus> {
    await this.revisions.switchWrites(enabled);
    return this.status();
  }

  prune({ revisions }: Prune): Promise<PruneReport> {
    return this.revisions.prune(this.pins, revisions);
  }

  private readonly pins = (): Promise<string[]> => this.workspace.data.inUse('sourceRevision');
}
