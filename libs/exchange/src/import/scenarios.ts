import { type ImportedScenario, type Problem, say, ScenarioEdit, schemaProblems } from '@pxchat/contracts';
import { isEqual } from 'es-toolkit';
import { quote } from '../problems';

function isEmpty(value: unknown): boolean {
  return value === undefined || value === null || (Array.isArray(value) && value.length === 0);
}

/** Gathers what rows say of their scenarios. One row may state a value for all; two may not disagree. */
export class Scenarios {
  private readonly byKey = new Map<string, ImportedScenario>();

  note(scenarioKey: string, stated: ScenarioEdit): Problem[] {
    const scenario = this.byKey.get(scenarioKey) ?? { scenarioKey };
    this.byKey.set(scenarioKey, scenario);
    const problems = schemaProblems(ScenarioEdit, stated).map((each) => ({ ...each, path: `scenario.${each.path}` }));
    for (const field of ScenarioEdit.keyof().options) {
      const value = stated[field];
      if (value === undefined) continue;
      if (isEmpty(scenario[field])) {
        Object.assign(scenario, { [field]: value });
      } else if (!isEmpty(value) && !isEqual(value, scenario[field])) {
        const message = say(
          `An earlier row gives the scenario ${quote(scenarioKey)} another ${field}.`,
          `シナリオ ${quote(scenarioKey)} の ${field} が前の行と異なります。`,
        );
        problems.push({ path: `scenario.${field}`, message });
      }
    }
    return problems;
  }

  all(): ImportedScenario[] {
    return [...this.byKey.values()];
  }
}
