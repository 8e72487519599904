import { read } from '@pxchat/client';
import type { ModelEdit, ModelParameters, ModelProfile, ModelRole, Prices, ProviderApi } from '@pxchat/contracts';
import { Argument, type Command } from 'commander';
import { badInput, EXIT } from '../errors';
import { readText } from '../files';
import { clearable, integer, json, number, orNull } from '../options';
import { fields, local, table } from '../text';
import type { Register } from '.';

const ROLES: ModelRole[] = ['chat', 'judge', 'accuracy-judge', 'embedding'];

interface ModelFlags extends ModelParameters {
  baseUrl: string;
  model: string;
  api?: ProviderApi;
  apiKeyEnv?: string;
  apiKeyStdin?: boolean;
  priceInput?: number;
  priceOutput?: number;
  priceCached?: number;
  priceCacheWrite?: number;
  concurrency?: number | '';
}

function withModelFlags(command: Command): Command {
  return command
    .option('--api <api>', 'the provider’s API, such as anthropic-messages (default: openai-completions)')
    .option('--api-key-env <variable>', 'the *_API_KEY variable that holds the key', clearable(String))
    .option('--api-key-stdin', 'read the key from standard input and store it encrypted')
    .option('--price-input <usd>', 'per million tokens', number)
    .option('--price-output <usd>', 'per million tokens', number)
    .option('--price-cached <usd>', 'per million tokens read from the cache', number)
    .option('--price-cache-write <usd>', 'per million tokens written to the cache', number)
    .option('--concurrency <n>', 'the most calls in flight', clearable(integer))
    .option('--temperature <t>', 'sent only if set', number)
    .option('--max-tokens <n>', 'sent only if set', integer)
    .option('--reasoning <level>', 'minimal, low, medium or high')
    .option('--structured-output <how>', 'how a judge is asked for its verdict: json-schema or tool')
    .option('--timeout-ms <ms>', 'the deadline of one call', integer)
    .option('--extra <json>', 'further fields of the request body', json);
}

function pricesOf(flags: ModelFlags, before?: Prices | null): Prices | undefined {
  const {
    priceInput: input = before?.input,
    priceOutput: output = before?.output,
    priceCached: cached = before?.cached,
    priceCacheWrite: cacheWrite = before?.cacheWrite,
  } = flags;
  if (input !== undefined && output !== undefined) return { input, output, cached, cacheWrite };
  if ((input ?? output ?? cached ?? cacheWrite) === undefined) return undefined;
  throw badInput(
    'Prices need both --price-input and --price-output.',
    '料金には --price-input と --price-output の両方が必要です。',
  );
}

async function editOf(flags: ModelFlags, before?: ModelProfile): Promise<ModelEdit> {
  const { baseUrl, model, api, temperature, maxTokens, reasoning, structuredOutput, timeoutMs, extra } = flags;
  const given = Object.entries({ temperature, maxTokens, reasoning, structuredOutput, timeoutMs, extra });
  return {
    baseUrl,
    model,
    api,
    parameters: { ...before?.parameters, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) },
    prices: pricesOf(flags, before?.prices),
    concurrency: orNull(flags.concurrency),
    apiKeyEnv: orNull(flags.apiKeyEnv),
    apiKey: flags.apiKeyStdin ? await readText('-') : undefined,
  };
}

function modelTable(models: ModelProfile[]): string {
  return table(models, {
    NAME: (model) => model.name,
    MODEL: (model) => model.model,
    'BASE URL': (model) => model.baseUrl,
    KEY: (model) => (model.hasStoredKey ? 'stored' : model.apiKeyEnv),
    'DEFAULT FOR': (model) => model.defaultFor,
  });
}

export const register: Register = (program, cli) => {
  const models = program.command('models').description('model profiles and the workspace’s defaults');
  const named = (name: string): { params: { path: { name: string } } } => ({ params: { path: { name } } });

  withModelFlags(
    models
      .command('add <name>')
      .description('add a profile')
      .requiredOption('--base-url <url>', 'such as https://api.openai.com/v1')
      .requiredOption('--model <id>', 'the provider’s id of the model'),
  ).action(async (name: string, flags: ModelFlags) => {
    const body = { ...(await editOf(flags)), name, baseUrl: flags.baseUrl, model: flags.model };
    const api = await cli.api();
    cli.print(await read(api.POST('/api/models', { body })), (model) => `Added the model ${model.name}.`);
  });

  models
    .command('list')
    .description('list the profiles')
    .action(async () => cli.print(await read((await cli.api()).GET('/api/models')), modelTable));

  models
    .command('get <name>')
    .description('show a profile')
    .action(async (name: string) => {
      const api = await cli.api();
      cli.print(await read(api.GET('/api/models/{name}', named(name))), fields);
    });

  withModelFlags(
    models
      .command('edit <name>')
      .description('change a profile; "none" clears --api-key-env or --concurrency')
      .option('--base-url <url>', 'a stored key is forgotten when this changes')
      .option('--model <id>', 'the provider’s id of the model'),
  ).action(async (name: string, flags: ModelFlags) => {
    const api = await cli.api();
    const body = await editOf(flags, await read(api.GET('/api/models/{name}', named(name))));
    cli.print(await read(api.PATCH('/api/models/{name}', { ...named(name), body })), fields);
  });

  models
    .command('delete <name>')
    .description('delete a profile')
    .action(async (name: string) => {
      const api = await cli.api();
      cli.print(await read(api.DELETE('/api/models/{name}', named(name))), () => `Deleted the model ${name}.`);
    });

  models
    .command('default')
    .description('choose the default profile of a role')
    .addArgument(new Argument('<role>').choices(ROLES))
    .argument('<name>', 'a profile, or "none"', clearable(String))
    .action(async (role: ModelRole, name: string) => {
      const api = await cli.api();
      const request = { params: { path: { role } }, body: { model: orNull(name) } };
      cli.print(await read(api.PUT('/api/model-defaults/{role}', request)), modelTable);
    });

  models
    .command('test <name>')
    .description('send the model a test request')
    .action(async (name: string) => {
      const api = await cli.api();
      const test = await read(api.POST('/api/models/{name}/test', named(name)));
      cli.print(test, ({ message, ms }) => `${local(message)} (${Math.round(ms)} ms)`);
      if (!test.ok) process.exitCode = EXIT.undecided;
    });
};
