import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { Rest, RunningCommand, startModelServer, Terminal, until } from '@pxchat/testing';
import { faultyProvider, numberedCases } from './faulty-provider';

const DISK_MB = 40;
const OWN_MOUNTS = ['--mount', '--map-root-user', 'sh', '-c'];
// A small disk takes a mount namespace, which only Linux has and not every sandbox allows.
const canMount = spawnSync('unshare', [...OWN_MOUNTS, 'mount -t tmpfs tmpfs /mnt']).status === 0;

(canMount ? test : test.skip)(
  'a full disk holds a run up and says so, and the run ends once there is room',
  async () => {
    const [terminal, model] = [new Terminal(), await startModelServer()];
    const provider = await faultyProvider(model.url);
    const script = `mkdir .pxchat && mount -t tmpfs -o size=${DISK_MB}m tmpfs .pxchat && exec "$@"`;
    const serve = [process.execPath, resolve('bin/pxeval.js'), 'serve', '--port=0', '--no-chat', '--json'];
    const child = spawn('unshare', [...OWN_MOUNTS, script, 'sh', ...serve], {
      cwd: terminal.folder,
      env: terminal.env,
    });
    const server = new RunningCommand(child);
    try {
      await server.printed(/}\n/);
      const home = `/proc/${child.pid}/root${terminal.home}`;
      const api = new Rest(new URL(JSON.parse(server.stdout).url).origin, readFileSync(`${home}/local-key`, 'utf8'));
      await api.useModels(provider.url);
      await api.importCases('all', numberedCases(140));
      provider.latency = 200;
      const { id } = await api.post('/suites/all/runs', { concurrency: 4 });
      await until(() => provider.calls > 10);

      expect(() => writeFileSync(`${home}/filler`, Buffer.alloc(DISK_MB * 2 ** 20))).toThrow('ENOSPC');
      expect((await api.get(`/runs/${id}`)).stopReason.message.en).toContain('disk');
      await expect(api.importCases('more', numberedCases(20_000))).rejects.toThrow(/503.*disk is full/);

      provider.latency = 0;
      rmSync(`${home}/filler`);
      expect(await api.stopped(id)).toMatchObject({ status: 'completed', counts: { passed: 120, failed: 20 } });
      expect((await api.get('/suites')).map(({ slug }) => slug)).toEqual(['all']);
    } finally {
      if (child.kill('SIGKILL')) await once(child, 'exit');
      await Promise.all([terminal.close(), model.close(), provider.close()]);
    }
  },
);
