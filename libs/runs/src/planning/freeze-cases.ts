import { hash } from 'node:crypto';
import type { Case, FrozenCase, Manifest, RunLanguage, ScenarioFields } from '@pxchat/contracts';
import type { NewRunCase } from '@pxchat/store';

/** A conversation's cases as the run will see them, numbered from `firstPosition`. */
export function freezeConversation(
  turns: Case[],
  firstPosition: number,
  scenario: ScenarioFields | undefined,
  { mode, lang }: Pick<Manifest, 'mode' | 'lang'>,
): NewRunCase[] {
  let earlierPrompts = '';
  return turns.map((one, index) => {
    const frozen = freezeCase(one, scenario, lang);
    const { caseId, caseKey, isReleaseCritical, tags } = frozen;
    const contentHash = hashContent(frozen, earlierPrompts);
    if (turns.length > 1) earlierPrompts = hash('sha256', earlierPrompts + frozen.prompt);
    const cluster = mode === 'scenario' ? one.scenarioKey : null;
    return { position: firstPosition + index, caseId, caseKey, isReleaseCritical, tags, contentHash, cluster, frozen };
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
