import type { JsonObject } from '@earendil-works/pi-ai';
import type { ToolName } from '@pxchat/contracts';
import { bestMatch, keywordsOf, QUERY_CHARS } from './quoting';

const SIGNAL_SECTION = /^Send each of these signals .*\n([^]*)/m;
const SIGNAL_LINE = /^- ([\p{L}\p{N}_.:-]+): (.*)$/gmu;
const QUOTED = /"([^"]+)"|“([^”]+)”|「([^「」]+)」/g;
const SAMPLE_QUERY = /^Example: (.*)\n(\{"topic":.*\})$/gm;
const RATES = /\b(?:rates?|tariffs?)\b|単価|料金表/;
const YEAR = /(?<!\d)20\d\d(?!\d)/;
const TABLE = /^Filters: .*\nRows: \d+\n((?:.+\n?)+)/gm;

interface Situation {
  question: string;
  /** It holds the tools' guidance: the signals on offer and the topics' examples. */
  systemPrompt: string;
  tools: Set<string>;
  /** What the tool has returned in this turn. */
  outputs(name: ToolName): string[];
}

/** An answer, or calls to make first. */
type Step = string | { tool: ToolName; inputs: JsonObject[] };

function folded(text: string): string {
  return text.slice(0, QUERY_CHARS).normalize('NFKC').toLowerCase();
}

function letters(text: string): string {
  return folded(text).replace(/[^\p{L}\p{N}]/gu, '');
}

/** The lines of each table in a tool's output, its header first. */
function tablesIn(output: string): string[][] {
  return Array.from(output.matchAll(TABLE), ([, table = '']) => table.trimEnd().split('\n'));
}

/** Sends each signal whose description quotes a phrase of the question. */
function sendSignals({ question, systemPrompt, tools, outputs }: Situation): Step | undefined {
  if (!tools.has('signal') || outputs('signal').length > 0) return undefined;
  const inputs = [...(SIGNAL_SECTION.exec(systemPrompt)?.[1] ?? '').matchAll(SIGNAL_LINE)]
    .filter(([, , description = '']) =>
      [...description.matchAll(QUOTED)].some((quote) => folded(question).includes(folded(quote.slice(1).join('')))),
    )
    .map(([, name = '']) => ({ name }));
  return inputs.length > 0 ? { tool: 'signal', inputs } : undefined;
}

/** Runs the query of a topic's example that asks this very question, and quotes its table. */
function runSample({ question, systemPrompt, tools, outputs }: Situation): Step | undefined {
  if (!tools.has('query')) return undefined;
  const [result] = outputs('query');
  if (result !== undefined) return tablesIn(result)[0]?.join('\n');
  const sample = [...systemPrompt.matchAll(SAMPLE_QUERY)].find(
    ([, prompt = '']) => letters(prompt) === letters(question),
  );
  return sample && { tool: 'query', inputs: [JSON.parse(sample[2] ?? '') as JsonObject] };
}

/** Looks up the rates of a year that the question names, and quotes the row that fits it best. */
function lookUpRate({ question, tools, outputs }: Situation): Step | undefined {
  const year = YEAR.exec(folded(question))?.[0];
  if (!tools.has('pricingTable2024') || !year || !RATES.test(folded(question))) return undefined;
  const [result] = outputs('pricingTable2024');
  if (result === undefined) return { tool: 'pricingTable2024', inputs: [{ year: Number(year) }] };
  if (!result.startsWith('Filters:')) return undefined;
  const rows = tablesIn(result).flatMap(([header, ...lines]) => lines.map((line) => ({ header, line })));
  const best =
    rows[
      bestMatch(
        rows.map(({ line }) => line),
        keywordsOf(question),
      ) ?? -1
    ];
  return best && `${best.header}\n${best.line}`;
}

/** What the offline model does with its other tools before it falls back on searching. */
export function errandStep(situation: Situation): Step | undefined {
  return sendSignals(situation) ?? runSample(situation) ?? lookUpRate(situation);
}
