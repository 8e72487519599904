import type { Cli } from '../cli';
import type { Register } from '.';

/** `serve --demo` calls this on a workspace that has no suite yet, with `cli` connected to it. */
export const runDemo: (cli: Cli) => Promise<void> = async () => undefined;

export const register: Register = () => undefined;
