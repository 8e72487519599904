import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '@pxchat/testing';

const WIRE_FAULTS = {
  500: (response) => response.writeHead(500).end('{}'),
  429: (response) => response.writeHead(429, { 'retry-after': '1' }).end('{}'),
  cut: (response) =>
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: {"choi', () => response.destroy()),
  stall: (response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).write(':\n\n'),
};

/** Stands in front of a model server. It counts the calls about each `case-N`, breaks the next ones on demand, and sets their pace. */
export async function faultyProvider(modelUrl) {
  const provider = { calls: 0, distinct: new Set(), inFlight: 0, peakInFlight: 0, latency: 0, faults: [] };
  const { url, close } = await serve(async (_, body, response) => {
    const about = body.match(/case-\d+/)?.[0];
    const fault = about && provider.faults.shift();
    if (fault) return WIRE_FAULTS[fault](response);
    if (about) {
      provider.calls++;
      provider.distinct.add(`${JSON.parse(body).model} ${about}`);
      provider.peakInFlight = Math.max(provider.peakInFlight, ++provider.inFlight);
      response.once('close', () => provider.inFlight--);
      if (provider.latency) await sleep(provider.latency);
    }
    request(`${modelUrl}/chat/completions`, { method: 'POST' }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    )
      .on('error', () => response.destroy())
      .end(body);
  });
  return Object.assign(provider, {
    url,
    close,
    repeated: () => provider.calls - provider.distinct.size,
    reset: () => Object.assign(provider, { calls: 0, distinct: new Set(), peakInFlight: 0 }),
  });
}

export const numberedCases = (count) =>
  Array.from({ length: count }, (_, i) => `About case-${i} ${i % 7 === 0 ? '[[bad]]' : ''}`);

export async function verdictsOf(api, run) {
  const lines = (await api.get(`/runs/${run.id}/export?format=jsonl`)).trim().split('\n');
  return lines.map((line) => JSON.parse(line)).map(({ caseKey, outcome }) => `${caseKey} ${outcome}`);
}
