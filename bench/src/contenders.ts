import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '@pxchat/config';
import { timeCommand, type Usage } from './measure';

const PROMPTFOO = 'promptfoo@0.126.0';
const INSPECT = ['inspect-ai==0.3.299', 'openai==3.77.0'] as const;
/** promptfoo's exit code where a test failed, as some do here. */
const SOME_FAILED = 100;

/** Asks every case of a file once and has a model grade the answer, as one whole command. */
export type Contender = (file: string, concurrency: number) => Promise<Usage>;

export interface Peer {
  name: string;
  /** Into the user's cache, outside the project. Needs the network, which the benchmark itself does not have. */
  install(): void;
  open(folder: string, modelUrl: string): Contender;
}

const cached = (...parts: string[]): string => join(process.env.PXCHAT_CACHE_DIR ?? '', 'bench', ...parts);

function step(command: string, ...args: string[]): void {
  execFileSync(command, args, { stdio: ['ignore', 2, 2] });
}

function promptfoo(): Peer {
  const home = cached(PROMPTFOO.replace('@', '-'));
  const program = join(home, 'node_modules', '.bin', 'promptfoo');
  return {
    name: PROMPTFOO.replace('@', ' '),
    install() {
      if (!existsSync(program)) step('npm', 'install', '--prefix', home, '--loglevel=error', PROMPTFOO);
    },
    open: (cwd, apiBaseUrl) => (file, concurrency) => {
      const provider = (model: string): object => ({
        id: `openai:chat:${model}`,
        config: { apiBaseUrl, apiKey: 'none' },
      });
      const config = {
        prompts: ['{{question}}'],
        providers: [provider('agent')],
        defaultTest: {
          options: { provider: provider('judge') },
          assert: [{ type: 'llm-rubric', value: 'Agrees with this reference: {{answer}}' }],
        },
        tests: `file://${file}`,
      };
      writeFileSync(join(cwd, 'promptfooconfig.json'), JSON.stringify(config));
      const quiet = { PROMPTFOO_DISABLE_TELEMETRY: '1', PROMPTFOO_DISABLE_UPDATE: '1' };
      const env = { ...process.env, ...quiet, PROMPTFOO_CONFIG_DIR: join(cwd, '.promptfoo') };
      const line = [program, 'eval', '--no-cache', '--no-table', '--max-concurrency', String(concurrency)];
      return timeCommand(line, { cwd, env }, [0, SOME_FAILED]);
    },
  };
}

function inspect(): Peer {
  const home = cached(INSPECT[0].replace('==', '-'));
  const program = join(home, 'bin', 'inspect');
  return {
    name: INSPECT[0].replace('inspect-ai==', 'Inspect AI '),
    install() {
      if (existsSync(program)) return;
      step('python3', '-m', 'venv', home);
      step(join(home, 'bin', 'pip'), 'install', '--quiet', ...INSPECT);
    },
    open: (cwd, modelUrl) => (file, concurrency) => {
      const task = ['inspect_task.py', '-T', `file=${file}`, '--model', 'openai-api/bench/agent'];
      const limits = [`--max-connections=${concurrency}`, `--max-samples=${concurrency}`];
      const output = ['--display=none', `--log-dir=${join(cwd, 'logs')}`];
      const env = { ...process.env, BENCH_BASE_URL: modelUrl, BENCH_API_KEY: 'none', PYTHONDONTWRITEBYTECODE: '1' };
      return timeCommand([program, 'eval', ...task, ...limits, ...output], { cwd: packagePath('bench', 'peers'), env });
    },
  };
}

export const PEERS = { promptfoo: promptfoo(), inspect: inspect() };
