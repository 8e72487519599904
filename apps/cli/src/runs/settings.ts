// The flags that say what to run and how, shared by `run`, `ab`, `preflight` and `presets`.
import type { GateOverrides, Rejudge, RunSettings, Selection, VariantChoice } from '@pxchat/contracts';
import { type Command, Option } from 'commander';
import { clearable, integer, number, orNull, rate, repeated } from '../options';

export interface GateFlags {
  minPassRate?: number;
  maxDrop?: number | '';
  maxRegressions?: number | '';
}

export interface GradingFlags extends Pick<RunSettings, 'grading' | 'judge' | 'criteria' | 'concurrency'> {
  budget?: number;
}

export interface SettingsFlags
  extends GateFlags, GradingFlags, Pick<RunSettings, 'mode' | 'lang' | 'samples' | 'strictCoverage'> {
  tag?: string[];
  case?: string[];
}

export interface VariantFlags {
  agent?: string[];
  model?: string[];
}

export function withGateFlags(command: Command): Command {
  return command
    .option('--min-pass-rate <rate>', 'the gate’s lowest pass rate, such as 0.9 or 90%', rate)
    .option('--max-drop <rate>', 'the largest fall below the baseline, or "none"', clearable(rate))
    .option('--max-regressions <n>', 'the most cases that may get worse, or "none"', clearable(integer));
}

export function withGradingFlags(command: Command): Command {
  return command
    .addOption(new Option('--grading <grading>', 'how answers are graded').choices(['rubric', 'accuracy', 'match']))
    .option('--judge <model>', 'in place of the default judge')
    .option('--criteria <name>', 'in place of the default criteria set')
    .option('--concurrency <n>', 'the most model calls in flight, agent and judge together', integer)
    .option('--budget <usd>', 'pause when this much has been spent', number);
}

export function withSettingsFlags(command: Command): Command {
  command
    .option('--tag <tag>', 'only cases with any of these tags; repeatable', repeated)
    .addOption(new Option('--case <key>', 'only these cases; repeatable').argParser(repeated).conflicts('tag'))
    .addOption(new Option('--mode <mode>', 'isolated asks each turn afresh').choices(['scenario', 'isolated']))
    .addOption(new Option('--lang <lang>', 'the version of each case to ask').choices(['auto', 'ja', 'en']))
    .option('--samples <n>', 'how often each case is asked', integer)
    .option('--strict-coverage', 'refuse to start unless the knowledge base covers the sources');
  return withGateFlags(withGradingFlags(command));
}

export function withVariantFlags(command: Command): Command {
  return command
    .option('--agent <name[@branch]>', 'repeatable; each runs with each --model', repeated)
    .option('--model <name>', 'in place of the agent’s own; repeatable', repeated);
}

/** Leaves out what no flag gave, so that it can be laid over saved settings. */
export function given<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}

export function gateOf({ minPassRate, maxDrop, maxRegressions }: GateFlags): GateOverrides {
  return given({ minPassRate, maxDrop: orNull(maxDrop), maxRegressions: orNull(maxRegressions) });
}

export function gradingOf({ grading, judge, criteria, concurrency, budget }: GradingFlags): Rejudge {
  return given({ grading, judge, criteria, concurrency, budgetUsd: budget });
}

export function explicitly(caseKeys: string[]): Selection {
  return { by: 'explicit', caseKeys, filter: {} };
}

export function settingsOf(flags: SettingsFlags): RunSettings {
  const { tag: tags, case: caseKeys, mode, lang, samples, strictCoverage } = flags;
  const byTag: Selection | undefined = tags && { by: 'filter', caseKeys: [], filter: { tags } };
  const selection = caseKeys ? explicitly(caseKeys) : byTag;
  return given({ selection, mode, lang, samples, strictCoverage, ...gradingOf(flags), gate: gateOf(flags) });
}

/** Every agent with every model. With models alone, the agents are the `saved` ones. */
export function variantsOf({ agent, model }: VariantFlags, saved: VariantChoice[] = [{}]): VariantChoice[] {
  const named = agent?.map((text): VariantChoice => {
    const [name, ...branch] = text.split('@');
    return { agent: name, branch: branch.length > 0 ? branch.join('@') : undefined };
  });
  if (!model) return named ?? saved;
  const agents = named ?? [...new Map(saved.map(({ model, ...rest }) => [JSON.stringify(rest), rest])).values()];
  return agents.flatMap((choice) => model.map((name) => ({ ...choice, model: name })));
}
