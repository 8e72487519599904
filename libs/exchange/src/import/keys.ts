import { hash } from 'node:crypto';
import type { CaseFields } from '@pxchat/contracts';

type Content = Partial<Pick<CaseFields, 'prompt' | 'promptJa' | 'promptEn' | 'scenarioKey' | 'scenarioTurn'>>;

/** The prompt, or the language version that stands in for it. */
export function leadPrompt({ prompt, promptJa, promptEn }: Content): string | undefined {
  return [prompt, promptJa, promptEn].find((text) => text?.trim()) ?? undefined;
}

/** The opening words, so that people can tell keys apart, and a hash, so that the same content gives the same key. */
export function readableKey(text: string, identity: unknown[]): string {
  const words = text
    .slice(0, 200)
    .normalize('NFKC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  const slug = [...(words?.join('-') ?? 'case')].slice(0, 24).join('').replace(/-$/, '');
  return `${slug}-${hash('sha256', JSON.stringify(identity)).slice(0, 12)}`;
}

export function contentKey(content: Content): string {
  const prompt = (leadPrompt(content) ?? '').trim().normalize('NFC');
  return readableKey(prompt, [prompt, content.scenarioKey ?? null, content.scenarioTurn ?? null]);
}
