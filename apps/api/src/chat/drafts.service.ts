import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Case, ChatDraft } from '@pxchat/contracts';
import { Store } from '@pxchat/store';
import { CasesService } from '../cases/cases.service';

@Injectable()
export class ChatDraftsService {
  constructor(
    private readonly store: Store,
    private readonly cases: CasesService,
  ) {}

  /** Returns the last turn's case. An answer is kept beside its case, never as its reference: it may be the wrong one. */
  async draft(slug: string, { turns, expected }: ChatDraft): Promise<Case> {
    const suite = await this.store.suites.get(slug);
    const key = `chat-${randomUUID().slice(0, 8)}`;
    const isScenario = turns.length > 1;
    return this.store.cases.editing(suite.id, async () => {
      const drafts: Case[] = [];
      for (const [index, { prompt, answer = null }] of turns.entries()) {
        const turn = index + 1;
        drafts.push(
          await this.cases.draft(slug, isScenario ? `${key}-${turn}` : key, {
            prompt,
            expected: (turn === turns.length && expected) || null,
            source: 'chat',
            metadata: { answer },
            ...(isScenario
              ? { caseType: 'scenario_turn', scenarioKey: key, scenarioTurn: turn }
              : { caseType: 'exploratory' }),
          }),
        );
      }
      return drafts.at(-1) as Case;
    });
  }
}
