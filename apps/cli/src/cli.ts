import { type ApiClient, createClient } from '@pxchat/client';
import type { Message } from '@pxchat/contracts';
import { attachLocally, chooseServer, type Connection, type Server } from './connection';
import type { Launcher } from './launcher';
import { jsonText, local, plain } from './text';

export interface GlobalOptions {
  json?: boolean;
  compact?: boolean;
  output?: 'human' | 'json' | 'auto';
  profile?: string;
}

/** What a command works with: the server and the terminal. */
export class Cli {
  options: GlobalOptions;
  private connection: Connection | undefined;
  private connecting: Promise<Connection> | undefined;

  constructor(
    readonly launcher: Launcher,
    args: string[],
  ) {
    // Until the line has been parsed, this decides how a fault in it is reported.
    const line = ` ${args.join(' ')} `;
    this.options = { json: / (--json|(-o|--output)[ =]?json) /.test(line), compact: args.includes('--compact') };
  }

  get wantsJson(): boolean {
    const { json, compact, output } = this.options;
    return Boolean(json || compact) || output === 'json' || (output === 'auto' && !process.stdout.isTTY);
  }

  /** Connects on the first call, which starts a local stack if there is no server. `given` overrides the choice. */
  async server(given: Partial<Server> = {}): Promise<Connection> {
    this.connecting ??= chooseServer(this, given);
    return (this.connection = await this.connecting);
  }

  /** Makes the data folder's stack the server, whatever a profile or the environment names. */
  useDataFolder(): void {
    this.connecting = attachLocally(this);
  }

  /** Check the command's own input before calling this, so that a typing error starts nothing. */
  async api(given?: Partial<Server>): Promise<ApiClient> {
    const server = await this.server(given);
    const { baseUrl } = server;
    const client = createClient(server);
    // A local stack that was replaced is on another port.
    client.use({
      onRequest: ({ request }) =>
        server.baseUrl === baseUrl ? request : new Request(request.url.replace(baseUrl, server.baseUrl), request),
    });
    return client;
  }

  /** The command's result, once: as JSON, or as the lines of `forPeople` less any control characters. */
  print<Value>(value: Value, forPeople: (value: Value) => string | string[]): void {
    const text = this.wantsJson ? jsonText(value, this.options.compact) : plain([forPeople(value)].flat().join('\n'));
    if (text) process.stdout.write(`${text}\n`);
  }

  /** A remark on standard error. */
  note(text: string | Message): void {
    process.stderr.write(`${plain(local(text))}\n`);
  }

  close(): void {
    this.connection?.close();
  }
}
