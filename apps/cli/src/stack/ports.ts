import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

/** A different free port for each name: the one it prefers where that is free, and any for 0. */
export async function freePorts<Name extends string>(preferred: Record<Name, number>): Promise<Record<Name, number>> {
  const held = await Promise.all(
    Object.entries<number>(preferred).map(async ([name, port]) => {
      const server = createServer().listen(port, LOOPBACK);
      await once(server, 'listening').catch(() => once(server.listen(0, LOOPBACK), 'listening'));
      return { name, server, port: (server.address() as AddressInfo).port };
    }),
  );
  await Promise.all(held.map(({ server }) => once(server.close(), 'close')));
  return Object.fromEntries(held.map(({ name, port }) => [name, port])) as Record<Name, number>;
}
