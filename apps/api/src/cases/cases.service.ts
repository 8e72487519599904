import { Injectable } from '@nestjs/common';
import {
  type BulkEdit,
  type Case,
  type CaseEdit,
  type CaseFacets,
  type CaseFields,
  type CaseQuery,
  type Changed,
  type NewCase,
  type Page,
  type PageQuery,
  Refusal,
  say,
  type Scenario,
  type ScenarioEdit,
} from '@pxchat/contracts';
import { completeCase } from '@pxchat/exchange';
import { selectedKeys } from '@pxchat/runs';
import { found, Store } from '@pxchat/store';
import { isEqual } from 'es-toolkit';
import { CaseWriter } from './case-writer';

@Injectable()
export class CasesService {
  constructor(private readonly store: Store) {}

  async page(slug: string, query: CaseQuery): Promise<Page<Case>> {
    return this.store.cases.page(await this.suiteId(slug), query);
  }

  async get(slug: string, caseKey: string): Promise<Case> {
    return this.store.cases.get(await this.suiteId(slug), caseKey);
  }

  async facets(slug: string): Promise<CaseFacets> {
    return this.store.cases.facets(await this.suiteId(slug));
  }

  create(slug: string, stated: NewCase): Promise<Case> {
    return this.editing(slug, (writer) => writer.add(stated));
  }

  /** Adds a draft under the first free key that begins with `keyStem`. */
  draft(slug: string, keyStem: string, stated: NewCase): Promise<Case> {
    return this.editing(slug, async (writer) =>
      writer.add({ ...stated, caseKey: await writer.freeKey(keyStem), workflowStatus: 'draft' }),
    );
  }

  change(slug: string, caseKey: string, { revision, ...changes }: CaseEdit): Promise<Case> {
    return this.editing(slug, async (writer) => {
      const stored = await writer.get(caseKey);
      if (stored.revision !== revision) {
        throw new Refusal(
          'conflict',
          say(
            `Someone else saved "${caseKey}" after you opened it. Load it again and redo your change.`,
            `「${caseKey}」は、開いた後に他のユーザーが保存しています。再読み込みしてから変更し直してください。`,
          ),
        );
      }
      return writer.save(completeCase(changes, stored), stored);
    });
  }

  remove(slug: string, caseKey: string): Promise<void> {
    return this.editing(slug, async (writer) =>
      this.store.cases.remove(writer.suiteId, (await writer.get(caseKey)).id),
    );
  }

  /** The copy of a turn goes to the end of its scenario. It drops the source's id, which imports match on. */
  duplicate(slug: string, caseKey: string): Promise<Case> {
    return this.editing(slug, async (writer) => {
      const copy = {
        caseKey: await writer.freeKey(`${caseKey}-copy`),
        workflowStatus: 'draft',
        sourceCaseId: null,
        scenarioTurn: null,
      } as const;
      return writer.add({ ...(await writer.get(caseKey)), ...copy });
    });
  }

  addTurn(slug: string, caseKey: string, stated: NewCase): Promise<Case> {
    return this.editing(slug, async (writer) => {
      const { scenarioKey } = await writer.get(caseKey);
      if (scenarioKey !== null) return writer.add({ ...stated, scenarioKey, scenarioTurn: null });
      throw new Refusal(
        'invalid',
        say(`"${caseKey}" is not a turn of a scenario.`, `「${caseKey}」はシナリオのターンではありません。`),
      );
    });
  }

  editMany(slug: string, { selection, set, addTags, removeTags }: BulkEdit): Promise<Changed> {
    return this.editing(slug, async (writer) => {
      const selected = await selectedKeys(this.store, writer.suiteId, selection);
      const edited: { id: string; fields: CaseFields }[] = [];
      for await (const stored of this.store.cases.scan(writer.suiteId)) {
        if (!selected.has(stored.caseKey)) continue;
        const changes = {
          ...set,
          tags: [...new Set([...stored.tags, ...addTags])].filter((tag) => !removeTags.includes(tag)),
        };
        if (!isEqual({ ...stored, ...changes }, stored))
          edited.push({ id: stored.id, fields: completeCase(changes, stored) });
      }
      await this.store.cases.save(writer.suiteId, edited);
      if (set.workflowStatus) await writer.refuseSharedTurns();
      return { changed: edited.length };
    });
  }

  async scenarios(slug: string, query: PageQuery): Promise<Page<Scenario>> {
    return this.store.scenarios.page(await this.suiteId(slug), query);
  }

  async scenario(slug: string, scenarioKey: string): Promise<Scenario> {
    return found(
      await this.store.scenarios.find(await this.suiteId(slug), scenarioKey),
      say('scenario', 'シナリオ'),
      scenarioKey,
    );
  }

  saveScenario(slug: string, scenarioKey: string, changes: ScenarioEdit): Promise<Scenario> {
    return this.editing(slug, async (writer) => {
      await writer.saveScenario(scenarioKey, changes);
      return this.scenario(slug, scenarioKey);
    });
  }

  removeScenario(slug: string, scenarioKey: string): Promise<void> {
    return this.editing(slug, async ({ suiteId }) => {
      if ((await this.scenario(slug, scenarioKey)).turns === 0)
        return this.store.scenarios.remove(suiteId, scenarioKey);
      throw new Refusal(
        'conflict',
        say(
          'This scenario still has turns. Delete or move them first.',
          'このシナリオにはターンが残っています。先に削除または移動してください。',
        ),
      );
    });
  }

  private async editing<T>(slug: string, work: (writer: CaseWriter) => Promise<T>): Promise<T> {
    const suiteId = await this.suiteId(slug);
    return this.store.cases.editing(suiteId, () => work(new CaseWriter(this.store, suiteId)));
  }

  private async suiteId(slug: string): Promise<string> {
    return (await this.store.suites.get(slug)).id;
  }
}
