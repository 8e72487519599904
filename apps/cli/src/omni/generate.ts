import { type ApiClient, read } from '@pxchat/client';
import { OMNI_OPERATIONS, OMNI_PREFIX, type OmniCommand, type OmniOperation, type OmniReply } from '@pxchat/contracts';
import { type Command, Option } from 'commander';
import { kebabCase } from 'es-toolkit';
import type { Cli, GlobalOptions } from '../cli';
import { badInput } from '../errors';
import { readText } from '../files';
import { jsonText } from '../text';
import { addFlags, jsonSchema, withFlags } from './flags';
import { forPeople } from './people';

type Fields = Record<string, unknown>;

export interface Request {
  path: Record<string, string | undefined>;
  query: Fields;
  body: Fields;
}

interface Options extends Fields {
  body?: string;
  schema?: boolean;
  format?: GlobalOptions['output'];
  baseUrl?: string;
  token?: string;
}

/** What a command adds to its operation. */
export interface Extras<Key extends OmniCommand> {
  name?: string;
  summary?: string;
  /** Arguments from which `prepare` makes the body. Its fields then get no flags. */
  parameters?: string[];
  /** Completes the request before it is sent, for instance by turning names into ids. */
  prepare?(request: Request, api: ApiClient, options: Fields): Promise<void>;
  show?(reply: OmniReply<Key>): string | string[];
  /** Flags that `prepare` reads, or that stand for another field. */
  options?: Option[];
  exitCode?(reply: OmniReply<Key>): number;
}

async function readBody(given: string | undefined): Promise<object> {
  if (given === undefined) return {};
  const text = given === '-' || given.startsWith('@') ? await readText(given.replace(/^@/, '')) : given;
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch (error) {
    const cause = (error as Error).message;
    throw badInput(`--body is not JSON: ${cause}`, `--body が JSON ではありません: ${cause}`);
  }
  if (typeof body === 'object' && body !== null && !Array.isArray(body)) return body;
  throw badInput('--body must be a JSON object.', '--body には JSON オブジェクトを指定してください。');
}

/** The JSON Schema of the body, or else of the query, with the route and the reply's schema beside it. */
function describe({ method, path, summary, query, body, returns }: OmniOperation): object {
  const input = body ?? query;
  return {
    ...(input ? jsonSchema(input, 'input') : { type: 'object', properties: {} }),
    description: summary,
    'x-route': `${method} ${OMNI_PREFIX}${path}`,
    'x-response': jsonSchema(returns, 'output'),
  };
}

function send(api: ApiClient, operation: OmniOperation, { path, query, body }: Request): Promise<unknown> {
  const route = operation.path.replace(/:(\w+)/g, (_, name: string) => {
    const value = path[name];
    // A URL takes dots alone as a step up, so they would reach another route.
    if (value && !/^\.{1,2}$/.test(value)) return encodeURIComponent(value);
    throw badInput(`Give the ${kebabCase(name)}.`, `${kebabCase(name)} を指定してください。`);
  });
  // The client's types are for routes that are known when it is compiled.
  const request = api.request as (method: string, url: string, init: object) => Promise<{ data?: unknown }>;
  return read(request(operation.method, OMNI_PREFIX + route, { params: { query }, body: operation.body && body }));
}

/** Makes a command of an operation: its path parameters are arguments, and its query and body fields are flags. */
export function addOperation<Key extends OmniCommand>(
  group: Command,
  cli: Cli,
  key: Key,
  extras: Extras<Key> = {},
): void {
  const operation: OmniOperation = OMNI_OPERATIONS[key];
  const command = group
    .command(extras.name ?? key.slice(key.indexOf(' ') + 1))
    .description(extras.summary ?? operation.summary);
  const parameters = extras.parameters ?? operation.path.match(/(?<=:)\w+/g) ?? [];
  // Optional to the parser, since --schema needs none of them.
  for (const name of parameters) command.argument(`[${kebabCase(name)}]`);
  command.usage(['[options]', ...parameters.map((name) => `<${kebabCase(name)}>`)].join(' '));
  const queryFlags = operation.query ? addFlags(command, jsonSchema(operation.query, 'input'), true) : [];
  const bodyFlags =
    operation.body && !extras.parameters ? addFlags(command, jsonSchema(operation.body, 'input'), false) : [];
  for (const option of extras.options ?? []) command.addOption(option);
  if (operation.body) command.option('--body <json>', 'the body as JSON, @FILE, or - for standard input; flags win');
  command
    .option('--schema', 'print the JSON Schema of the request and the reply, and send nothing')
    .option('--base-url <url>', 'the server, in place of the profile’s')
    .option('--token <key>', 'the API key, in place of the profile’s')
    .addOption(new Option('--format <format>', 'the same as -o').choices(['human', 'json', 'auto']))
    .action(async () => {
      const options = command.opts<Options>();
      // As in Omni's CLI, a pipe gets JSON without asking.
      cli.options.output ??= options.format ?? 'auto';
      if (options.schema) return cli.print(describe(operation), jsonText);
      const request = {
        path: Object.fromEntries(parameters.map((name, index) => [name, command.args[index]])),
        query: withFlags({}, queryFlags, options),
        body: withFlags(await readBody(options.body), bodyFlags, options),
      };
      const api = await cli.api({ baseUrl: options.baseUrl, token: options.token });
      await extras.prepare?.(request, api, options);
      const reply = (await send(api, operation, request)) as OmniReply<Key>;
      cli.print(reply, extras.show ?? forPeople);
      process.exitCode = extras.exitCode?.(reply);
    });
}

/** A command for each operation of a group. */
export function addGroup(group: Command, cli: Cli, extras: { [Key in OmniCommand]?: Extras<Key> }): void {
  for (const key of Object.keys(OMNI_OPERATIONS) as OmniCommand[]) {
    if (key.startsWith(`${group.name()} `))
      addOperation(group, cli, key, extras[key] as Extras<OmniCommand> | undefined);
  }
}
