import { type Case, type CaseFields, type NewCase, Refusal, say, type ScenarioEdit } from '@pxchat/contracts';
import { completeCase } from '@pxchat/exchange';
import { refuseTaken, type Store } from '@pxchat/store';

/** Leaves room in a key for the number that makes it unique. */
const STEM_CHARS = 240;

/** Saves single cases under the rules that hold between a suite's cases. Use it inside `cases.editing`. */
export class CaseWriter {
  constructor(
    private readonly store: Store,
    readonly suiteId: string,
  ) {}

  get(caseKey: string): Promise<Case> {
    return this.store.cases.get(this.suiteId, caseKey);
  }

  /** A turn without a number goes to the end of its scenario. */
  async add(stated: NewCase): Promise<Case> {
    const { scenarioKey, scenarioTurn } = stated;
    if (!scenarioKey || scenarioTurn) return this.save(completeCase(stated));
    const turns = await this.store.cases.all(this.suiteId, { scenarioKey });
    return this.save(
      completeCase({ ...stated, scenarioTurn: Math.max(0, ...turns.map((turn) => turn.scenarioTurn ?? 0)) + 1 }),
    );
  }

  async save(fields: CaseFields, stored?: Case): Promise<Case> {
    const { caseKey, scenarioKey } = fields;
    const namesake = await this.store.cases.find(this.suiteId, caseKey);
    refuseTaken(namesake !== null && namesake.id !== stored?.id, say('case', 'ケース'), caseKey);
    await this.store.cases.save(this.suiteId, [{ id: stored?.id, fields }]);
    if (scenarioKey !== null) {
      await this.saveScenario(scenarioKey, {});
      await this.refuseSharedTurns();
    }
    if (stored && stored.caseKey !== caseKey) await this.renameInPresets(stored.caseKey, caseKey);
    return this.get(caseKey);
  }

  async saveScenario(scenarioKey: string, changes: ScenarioEdit): Promise<void> {
    const {
      name = null,
      target = null,
      tags = [],
    } = (await this.store.scenarios.find(this.suiteId, scenarioKey)) ?? {};
    await this.store.scenarios.save(this.suiteId, [{ scenarioKey, name, target, tags, ...changes }]);
  }

  async freeKey(wanted: string): Promise<string> {
    const stem = wanted.slice(0, STEM_CHARS).toWellFormed();
    let key = stem;
    for (let n = 2; await this.store.cases.find(this.suiteId, key); n++) key = `${stem}-${n}`;
    return key;
  }

  /** Call it after the write: the refusal rolls that back. */
  async refuseSharedTurns(): Promise<void> {
    const shared = await this.store.cases.sharedTurn(this.suiteId);
    if (!shared) return;
    const { scenarioKey, scenarioTurn, first, second } = shared;
    throw new Refusal(
      'conflict',
      say(
        `"${first}" and "${second}" would both be turn ${scenarioTurn} of the scenario "${scenarioKey}". Renumber or disable one of them.`,
        `「${first}」と「${second}」がどちらもシナリオ「${scenarioKey}」のターン ${scenarioTurn} になります。番号を変えるか、一方を無効にしてください。`,
      ),
    );
  }

  private async renameInPresets(from: string, to: string): Promise<void> {
    for (const { id, settings } of await this.store.presets.list(this.suiteId)) {
      if (!settings.selection?.caseKeys.includes(from)) continue;
      const caseKeys = settings.selection.caseKeys.map((key) => (key === from ? to : key));
      await this.store.presets.change(this.suiteId, id, {
        settings: { ...settings, selection: { ...settings.selection, caseKeys } },
      });
    }
  }
}
