import { Injectable } from '@nestjs/common';
import type { Agent, NewSignal, Signal, SignalEdit } from '@pxchat/contracts';
import { type SignalRow, Store } from '@pxchat/store';
import { AgentsService } from './agents.service';

function present(row: SignalRow, agents: Agent[]): Signal {
  return { ...row, agents: agents.filter(({ signals }) => signals.includes(row.name)).map(({ name }) => name) };
}

@Injectable()
export class SignalsService {
  constructor(
    private readonly store: Store,
    private readonly agents: AgentsService,
  ) {}

  async list(): Promise<Signal[]> {
    const agents = await this.agents.list();
    return (await this.store.signals.list()).map((row) => present(row, agents));
  }

  async create(signal: NewSignal): Promise<Signal> {
    return present(await this.store.signals.create(signal), []);
  }

  async change(name: string, edit: SignalEdit): Promise<Signal> {
    return present(await this.store.signals.change(name, edit), await this.agents.list());
  }
}
