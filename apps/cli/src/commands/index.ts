import type { Command } from 'commander';
import type { Cli } from '../cli';

export type Register = (program: Command, cli: Cli) => void;

/** Each file with the top-level commands that it registers, in the order of the help. */
export const GROUPS: { names: string[]; load(): Promise<{ register: Register }> }[] = [
  { names: ['serve', 'worker', 'supervise'], load: () => import('./serve') },
  { names: ['demo'], load: () => import('./demo') },
  { names: ['chat'], load: () => import('./chat') },
  { names: ['models'], load: () => import('./models') },
  { names: ['agents'], load: () => import('./agents') },
  { names: ['signals'], load: () => import('./signals') },
  { names: ['sources'], load: () => import('./sources') },
  { names: ['knowledge'], load: () => import('./knowledge') },
  { names: ['ab'], load: () => import('./ab') },
  { names: ['keys'], load: () => import('./keys') },
  { names: ['people'], load: () => import('./people') },
  { names: ['whoami'], load: () => import('./whoami') },
  { names: ['config'], load: () => import('./config') },
  { names: ['ai-eval'], load: () => import('./ai-eval') },
  { names: ['ai'], load: () => import('./ai') },
];
