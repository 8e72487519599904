import type { Command } from 'commander';
import type { Cli } from '../cli';

export type Register = (program: Command, cli: Cli) => void;

/** Each file with the top-level commands that it registers, in the order of the help. */
export const GROUPS: { names: string[]; load(): Promise<{ register: Register }> }[] = [
  { names: ['serve', 'worker', 'supervise'], load: () => import('./serve') },
  { names: ['demo'], load: () => import('./demo') },
  { names: ['chat'], load: () => import('./chat') },
  { names: ['import'], load: () => import('./import') },
  { names: ['run', 'preflight'], load: () => import('./run') },
  { names: ['ab'], load: () => import('./ab') },
  { names: ['runs'], load: () => import('./runs') },
  { names: ['results', 'reviews'], load: () => import('./results') },
  { names: ['compare', 'export'], load: () => import('./reports') },
  { names: ['suites'], load: () => import('./suites') },
  { names: ['cases'], load: () => import('./cases') },
  { names: ['scenarios'], load: () => import('./scenarios') },
  { names: ['presets'], load: () => import('./presets') },
  { names: ['schedules'], load: () => import('./schedules') },
  { names: ['webhooks'], load: () => import('./webhooks') },
  { names: ['criteria', 'judge-check'], load: () => import('./criteria') },
  { names: ['models'], load: () => import('./models') },
  { names: ['agents'], load: () => import('./agents') },
  { names: ['signals'], load: () => import('./signals') },
  { names: ['sources'], load: () => import('./sources') },
  { names: ['knowledge'], load: () => import('./knowledge') },
  { names: ['settings'], load: () => import('./settings') },
  { names: ['keys'], load: () => import('./keys') },
  { names: ['people'], load: () => import('./people') },
  { names: ['whoami'], load: () => import('./whoami') },
  { names: ['config'], load: () => import('./config') },
  { names: ['migrate', 'db-check', 'db-checkpoint', 'backup'], load: () => import('./maintenance') },
  { names: ['ai-eval'], load: () => import('./ai-eval') },
  { names: ['ai'], load: () => import('./ai') },
];
