import {
  LIMITS,
  type Message,
  type Problem,
  Refusal,
  say,
  schemaProblems,
  type Setup,
  setupSchemaOf,
  type SetupSource,
} from '@pxchat/contracts';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { isPlainObject } from 'es-toolkit';
import { parse, stringify } from 'yaml';
import { MAX_CHANGED_LINES } from './merge';

/** Every run's manifest holds a copy of its setups. */
const MAX_SETUP_CHARS = 2_000_000;

/** One refusal for all that is wrong with a setup. Its own sentence names the first fault. */
export function invalidSetup(problems: Problem[]): Refusal {
  const [{ path, message }] = problems as [Problem];
  const field = path ? `${path}: ` : '';
  const text = say(
    `The setup is not valid. ${field}${message.en}`,
    `設定内容が正しくありません。${field}${message.ja}`,
  );
  return new Refusal('invalid', text, problems);
}

function fault(message: Message): Refusal {
  return invalidSetup([{ message }]);
}

export function parseYaml(text: string): unknown {
  try {
    return parse(text, { merge: true, logLevel: 'error', stringKeys: true });
  } catch (error) {
    const cause = (error as Error).message.split('\n')[0]?.replace(/:$/, '');
    throw fault(say(`This is not valid YAML: ${cause}`, `YAML として正しくありません: ${cause}`));
  }
}

export function toYaml(value: unknown): string {
  return stringify(value, { lineWidth: 0, aliasDuplicateObjects: false, blockQuote: 'literal' });
}

/** Counts with every alias written out, and stops at the limits: an alias can refer to itself. */
function refuseSize(setup: unknown): void {
  let chars = 0;
  const visit = (value: unknown, depth: number): void => {
    chars += typeof value === 'string' ? value.length + 1 : 1;
    if (chars > MAX_SETUP_CHARS || depth > LIMITS.jsonDepth) {
      throw fault(
        say(
          `A setup holds at most ${MAX_SETUP_CHARS} characters, nested at most ${LIMITS.jsonDepth} levels deep.`,
          `設定は ${MAX_SETUP_CHARS} 文字、入れ子は ${LIMITS.jsonDepth} 階層までです。`,
        ),
      );
    }
    if (typeof value !== 'object' || value === null) return;
    for (const item of Array.isArray(value) ? value : Object.entries(value).flat()) visit(item, depth + 1);
  };
  visit(setup, 0);
}

/** Checks a value as the kind of setup that it claims to be, so that each fault names its field. */
export function asSetup(value: unknown): Setup {
  if (!isPlainObject(value)) {
    throw fault(
      say(
        'A setup is a mapping of fields: systemPrompt, model, tools, signals and topics; or http; or openai.',
        '設定には systemPrompt、model、tools、signals、topics か、http または openai を項目として書いてください。',
      ),
    );
  }
  refuseSize(value);
  const schema = setupSchemaOf(value);
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw invalidSetup(schemaProblems(schema, value));
  // As the store will return it, so that an unchanged setup compares equal.
  return JSON.parse(JSON.stringify(parsed.data)) as Setup;
}

export function readSetup({ setup, yaml }: SetupSource): Setup {
  if ((setup === undefined) === (yaml === undefined)) {
    throw fault(say('Give either `setup` or `yaml`.', '`setup` か `yaml` のどちらか一方を指定してください。'));
  }
  return asSetup(yaml === undefined ? setup : parseYaml(yaml));
}

interface Numbered {
  version: number;
  setup: Setup;
}

export function patchBetween(from: Numbered, to: Numbered): string {
  const [before, after] = [toYaml(from.setup), toYaml(to.setup)];
  if (before === after) return '';
  const names = [`v${from.version}`, `v${to.version}`] as const;
  const options = { maxEditLength: MAX_CHANGED_LINES, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(...names, before, after, undefined, undefined, options);
  if (patch !== undefined) return patch;
  const [removed, added] = [before, after].map((text) => text.slice(0, -1).split('\n')) as [string[], string[]];
  const header = [`--- ${names[0]}`, `+++ ${names[1]}`, `@@ -1,${removed.length} +1,${added.length} @@`];
  return [...header, ...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`), ''].join('\n');
}
