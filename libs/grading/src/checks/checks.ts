import { type Check, type Finding, type Message, say, type Turn } from '@pxchat/contracts';
import { compilePattern } from '../patterns';
import { brief, causeOf, unfenced } from '../text';
import { compileSchema } from './json-schema';

type CheckOf<Type extends Check['type']> = Extract<Check, { type: Type }>;
type TextCheck = CheckOf<'contains' | 'not-contains' | 'equals'>;

/** Says what the answer broke, or null where the check holds. It throws where it cannot tell. */
type Handler<Type extends Check['type']> = (check: CheckOf<Type>, answer: string, turn: Turn) => Message | null;

/** Removes only differences that nobody can see: Unicode composition and the kind of line end. */
function asSeen(text: string, ignoreCase = false): string {
  const plain = text.normalize('NFC').replaceAll('\r\n', '\n');
  return ignoreCase ? plain.toLowerCase() : plain;
}

function holds(answer: string, { value, ignoreCase }: TextCheck): boolean {
  return asSeen(answer, ignoreCase).includes(asSeen(value, ignoreCase));
}

function toolsCalled(turn: Turn): string[] {
  return turn.trace.flatMap((step) => (step.type === 'tool' ? [step.name] : []));
}

const contains: Handler<'contains'> = (check, answer) => {
  if (holds(answer, check)) return null;
  const value = brief(check.value);
  return say(`The answer does not contain "${value}".`, `回答に「${value}」が含まれていません。`);
};

const notContains: Handler<'not-contains'> = (check, answer) => {
  if (!holds(answer, check)) return null;
  const value = brief(check.value);
  return say(`The answer contains "${value}", which it must not.`, `回答に禁止された「${value}」が含まれています。`);
};

const equals: Handler<'equals'> = ({ value, ignoreCase }, answer) => {
  if (asSeen(answer, ignoreCase).trim() === asSeen(value, ignoreCase).trim()) return null;
  return say(`The answer is not "${brief(value)}".`, `回答が「${brief(value)}」と一致しません。`);
};

const regex: Handler<'regex'> = ({ value, ignoreCase }, answer) => {
  if (compilePattern(ignoreCase ? `(?i)${value}` : value).test(answer)) return null;
  return say(`The answer does not match /${brief(value)}/.`, `回答が正規表現 /${brief(value)}/ に一致しません。`);
};

const jsonSchema: Handler<'json-schema'> = ({ schema }, answer) => {
  const validate = compileSchema(schema);
  let value: unknown;
  try {
    value = JSON.parse(unfenced(answer));
  } catch {
    return say('The answer is not JSON.', '回答が JSON ではありません。');
  }
  if (validate(value)) return null;
  const error = validate.errors?.[0];
  const cause = `$${brief(error?.instancePath ?? '')} ${error?.message ?? ''}`;
  return say(`The answer does not fit the JSON schema: ${cause}`, `回答が JSON スキーマに適合しません: ${cause}`);
};

const called: Handler<'tools-called'> = ({ tools, inOrder }, _answer, turn) => {
  const left = toolsCalled(turn);
  const actual = brief(left.join(', '));
  const found = tools.every((tool) => {
    const at = left.indexOf(tool);
    if (at < 0) return false;
    if (inOrder) left.splice(0, at + 1);
    else left.splice(at, 1);
    return true;
  });
  if (found) return null;
  const wanted = tools.join(', ');
  return say(
    `The agent had to call ${wanted}${inOrder ? ' in that order' : ''}, but called ${actual || 'no tool'}.`,
    `${wanted} を${inOrder ? 'この順に' : ''}呼び出す必要があります（実際の呼び出し: ${actual || 'なし'}）。`,
  );
};

const forbidden: Handler<'tools-forbidden'> = ({ tools }, _answer, turn) => {
  const calls = toolsCalled(turn);
  const used = tools.filter((tool) => calls.includes(tool)).join(', ');
  if (!used) return null;
  return say(`The agent called a forbidden tool: ${used}.`, `禁止されたツールが呼び出されました: ${used}`);
};

const maxLatency: Handler<'max-latency'> = ({ ms }, _answer, { timing }) => {
  if (timing.totalMs <= ms) return null;
  const took = Math.ceil(timing.totalMs);
  return say(`The answer took ${took} ms; the limit is ${ms} ms.`, `回答に ${took} ms かかりました（上限 ${ms} ms）。`);
};

const maxCost: Handler<'max-cost'> = ({ usd }, _answer, { costUsd }) => {
  if (costUsd === null)
    throw new Error('the cost is unknown. Give the model prices, or have the agent report its usage');
  // A sum of prices carries binary noise, which must not push an exact cost over its limit.
  const cost = Number(costUsd.toPrecision(12));
  if (cost <= usd) return null;
  return say(`The answer cost $${cost}; the limit is $${usd}.`, `回答のコストは $${cost} でした（上限 $${usd}）。`);
};

const HANDLERS: { [Type in Check['type']]: Handler<Type> } = {
  contains,
  'not-contains': notContains,
  equals,
  regex,
  'json-schema': jsonSchema,
  'tools-called': called,
  'tools-forbidden': forbidden,
  'max-latency': maxLatency,
  'max-cost': maxCost,
};

interface Checked {
  findings: Finding[];
  /** Why a check could be neither kept nor broken. Such an answer cannot pass. */
  undecided: string | null;
}

export function runChecks(checks: Check[], answer: string, turn: Turn): Checked {
  const checked: Checked = { findings: [], undecided: null };
  for (const check of checks) {
    try {
      const message = (HANDLERS[check.type] as Handler<Check['type']>)(check, answer, turn);
      if (message) checked.findings.push({ kind: 'check', message });
    } catch (error) {
      checked.undecided ??= `The ${check.type} check cannot be decided: ${causeOf(error)}.`;
    }
  }
  return checked;
}
