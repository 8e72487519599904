import { hash } from 'node:crypto';
import type { Case, FrozenCase, Manifest, RunLanguage, ScenarioFields } from '@pxchat/contracts';
import type { NewRunCase } from '@pxchat/store';

export interface PlannedTurn extends NewRunCase {
  isContext: boolean;
}

/**
 * Arranges the selected cases into conversations, in the suite's order. In `scenario` mode a scenario is
 * played up to its last selected turn, and the other turns before that are context.
 */
export function planConversations(
  cases: Case[],
  selected: Set<string>,
  scenarios: ScenarioFields[],
  { mode, lang }: Pick<Manifest, 'mode' | 'lang'>,
): PlannedTurn[][] {
  const scenarioOf = new Map<string | null, ScenarioFields>(scenarios.map((one) => [one.scenarioKey, one]));
  const clusterOf = (one: Case): string | null => (mode === 'scenario' ? one.scenarioKey : null);
  let position = 0;
  return [...Map.groupBy(cases, (one) => clusterOf(one) ?? one).values()].flatMap((group) => {
    const turns = group.toSorted((a, b) => (a.scenarioTurn ?? 0) - (b.scenarioTurn ?? 0));
    const played = turns.slice(0, turns.findLastIndex(({ caseKey }) => selected.has(caseKey)) + 1);
    let earlierPrompts = '';
    const conversation = played.map((one) => {
      const frozen = freezeCase(one, scenarioOf.get(one.scenarioKey), lang);
      const { caseId, caseKey, isReleaseCritical, tags } = frozen;
      const contentHash = hashContent(frozen, earlierPrompts);
      if (played.length > 1) earlierPrompts = hash('sha256', earlierPrompts + frozen.prompt);
      const isContext = !selected.has(caseKey);
      return {
        position: position++,
        caseId,
        caseKey,
        isReleaseCritical,
        tags,
        contentHash,
        cluster: clusterOf(one),
        frozen,
        isContext,
      };
    });
    return conversation.length > 0 ? [conversation] : [];
  });
}

function freezeCase(one: Case, scenario: ScenarioFields | undefined, lang: RunLanguage): FrozenCase {
  const versions = {
    auto: { prompt: null, expected: null },
    ja: { prompt: one.promptJa, expected: one.expectedJa },
    en: { prompt: one.promptEn, expected: one.expectedEn },
  };
  const prompt = versions[lang].prompt || one.prompt;
  // The reference follows the prompt that is really asked, so that a Japanese question is not held to an English answer.
  const asked = [versions[lang], versions.ja, versions.en].find((version) => version.prompt === prompt);
  const expected =
    (lang === 'auto' ? one.expected || asked?.expected : asked?.expected || one.expected) || versions[lang].expected;
  const {
    id: caseId,
    caseKey,
    notes,
    answerLanguage,
    scenarioKey,
    scenarioTurn,
    isReleaseCritical,
    expectedSignals,
    checks,
  } = one;
  return {
    caseId,
    caseKey,
    prompt,
    expected,
    notes,
    answerLanguage,
    scenarioKey,
    scenarioTurn,
    isReleaseCritical,
    expectedSignals,
    checks,
    scenarioTarget: scenario?.target ?? null,
    tags: [...new Set([...one.tags, ...(scenario?.tags ?? [])])],
  };
}

/** Covers what is asked and what is expected, but not keys or tags: renaming a case keeps it comparable. */
function hashContent(frozen: FrozenCase, earlierPrompts: string): string {
  const { prompt, expected, notes, answerLanguage, scenarioTarget, expectedSignals, checks } = frozen;
  const content = [
    earlierPrompts,
    prompt,
    expected,
    notes,
    answerLanguage,
    scenarioTarget,
    expectedSignals?.toSorted(),
    checks,
  ];
  return hash('sha256', JSON.stringify(content), 'base64url').slice(0, 22);
}
