// Usage: npm run bench -- [peers | load | features | lists | retrieval]… [--peer promptfoo|inspect|none]… [--most-cases N]
import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { PEERS } from './contenders';
import { features } from './features';
import { lists } from './lists';
import { underLoad } from './load';
import { againstPeers } from './peers';
import { retrieval } from './retrieval';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    peer: { type: 'string', multiple: true, default: ['promptfoo'] },
    'most-cases': { type: 'string', default: 'Infinity' },
    isolated: { type: 'boolean' },
  },
});

function chosen<Item>(items: Record<string, Item>, names: string[]): Item[] {
  return names.map((name) => {
    if (items[name]) return items[name];
    throw new Error(`"${name}" is none of these: ${Object.keys(items).join(', ')}.`);
  });
}

const names = positionals.length > 0 ? positionals : ['peers'];
const peers = chosen(
  PEERS,
  values.peer.filter((name) => name !== 'none' && names.includes('peers')),
);
const sections = chosen(
  { peers: () => againstPeers(peers, Number(values['most-cases'])), load: underLoad, features, lists, retrieval },
  names,
);

if (values.isolated) {
  console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
  for (const section of sections) await section();
  process.exit();
}

for (const peer of peers) peer.install();
// promptfoo sends an event even with its telemetry off, so everything runs where there is only loopback.
const inside = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...process.argv, '--isolated'];
const { status, error } = spawnSync('unshare', ['--net', '--map-root-user', ...inside], { stdio: 'inherit' });
if (error) console.error(`The benchmark needs Linux, with unshare and ip: ${error.message}`);
process.exitCode = status ?? 1;
