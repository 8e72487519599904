import type { Language, Message } from '@pxchat/contracts';
import i18next from 'i18next';
import { initReactI18next, useTranslation } from 'react-i18next';

const STORAGE_KEY = 'pxchat.language';

function toLanguage(tag: string): Language {
  return tag.startsWith('ja') ? 'ja' : 'en';
}

function chosenLanguage(): Language {
  return toLanguage(localStorage.getItem(STORAGE_KEY) ?? navigator.language);
}

// A switch in one tab reaches the others.
addEventListener('storage', () => {
  if (chosenLanguage() !== i18next.language) void i18next.changeLanguage(chosenLanguage());
});
i18next.on('languageChanged', (language) => {
  document.documentElement.lang = language;
});
void i18next.use(initReactI18next).init({
  lng: chosenLanguage(),
  resources: {},
  initAsync: false,
  keySeparator: false,
  nsSeparator: false,
  // React escapes what it renders.
  interpolation: { escapeValue: false },
});

export function setLanguage(language: Language): void {
  localStorage.setItem(STORAGE_KEY, language);
  void i18next.changeLanguage(language);
}

export function useLanguage(): Language {
  return toLanguage(useTranslation().i18n.language);
}

/** Picks the current language from a message of the server. */
export function useSay(): (message: Message) => string {
  const language = useLanguage();
  return (message) => message[language];
}

/** English, then Japanese. English that depends on `count` is a pair: for one, and for other numbers. */
type Entry = readonly [en: string | readonly [one: string, other: string], ja: string];

type Placeholders<Text> = Text extends `${string}{{${infer Slot}}}${infer Rest}`
  ? (Slot extends `${infer Name},${string}` ? Name : Slot) | Placeholders<Rest>
  : Text extends readonly (infer Part)[]
    ? Placeholders<Part>
    : never;

type Values<E> = [Placeholders<E>] extends [never] ? [] : [values: Record<Placeholders<E>, string | number>];

export type Translate<Texts> = <Key extends keyof Texts & string>(key: Key, ...values: Values<Texts[Key]>) => string;

/** Registers a feature's texts and returns its hook. A missing language, key or value fails the type check. */
export function defineTexts<const Texts extends Record<string, Entry>>(
  namespace: string,
  texts: Texts,
): () => Translate<Texts> {
  const english: Record<string, string> = {};
  const japanese: Record<string, string> = {};
  for (const [key, [en, ja]] of Object.entries(texts)) {
    Object.assign(english, typeof en === 'string' ? { [key]: en } : { [`${key}_one`]: en[0], [key]: en[1] });
    japanese[key] = ja;
  }
  i18next.addResourceBundle('en', namespace, english);
  i18next.addResourceBundle('ja', namespace, japanese);

  return function useText() {
    const { t } = useTranslation(namespace);
    return t as unknown as Translate<Texts>;
  };
}
