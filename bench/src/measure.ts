import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { globSync, readFileSync } from 'node:fs';
import { attempt, median, sumBy } from 'es-toolkit';

const SAMPLE_MS = 250;

export interface Usage {
  seconds: number;
  peakMb: number;
}

/** A process may end while it is being read. */
function procFile(path: string): string {
  return attempt(() => readFileSync(path, 'utf8'))[1] ?? '';
}

/** The resident memory of a process and all that it started. Each thread lists its own children. */
function treeMb(pid: number): number {
  const ownKb = Number(/VmRSS:\s+(\d+)/.exec(procFile(`/proc/${pid}/status`))?.[1] ?? 0);
  const children = globSync(`/proc/${pid}/task/*/children`).flatMap((path) => procFile(path).match(/\d+/g) ?? []);
  return ownKb / 1024 + sumBy(children, (child) => treeMb(Number(child)));
}

/** Times a whole command, and samples the memory of its processes. It must exit with one of `codes`. */
export async function timeCommand(
  [command = '', ...args]: string[],
  options: SpawnOptions,
  codes = [0],
): Promise<Usage> {
  const startedAt = performance.now();
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  let [peakMb, stderr] = [0, ''];
  child.stderr?.on('data', (text: Buffer) => (stderr = (stderr + text).slice(-4000)));
  const sampler = setInterval(() => (peakMb = Math.max(peakMb, treeMb(child.pid ?? 0))), SAMPLE_MS);
  const [code] = (await once(child, 'exit').finally(() => clearInterval(sampler))) as [number];
  if (!codes.includes(code)) throw new Error(`"${command} ${args.join(' ')}" exited with ${code}:\n${stderr}`);
  return { seconds: (performance.now() - startedAt) / 1000, peakMb };
}

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

export async function medianOf(repeats: number, measure: () => Promise<number>): Promise<number> {
  const values: number[] = [];
  while (values.length < repeats) values.push(await measure());
  return median(values);
}
