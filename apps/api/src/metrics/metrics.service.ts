import { Injectable, StreamableFile } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { Outcome, RunStatus } from '@pxchat/contracts';
import { Store } from '@pxchat/store';
import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { Context } from '../context';
import { logRequest, watchRequests } from './requests';

/** The workspace's figures come from the store, so every API process reports the same, whichever worker did the work. */
@Injectable()
export class MetricsService {
  private readonly registry = new Registry();

  constructor({ logger }: Context, { totals }: Store, { httpAdapter }: HttpAdapterHost) {
    collectDefaultMetrics({
      register: this.registry,
      eventLoopMonitoringPrecision: 100,
    });
    this.gauge('pxchat_runs', 'Runs in the workspace', 'status', RunStatus.options, () => totals.runsByStatus());
    this.gauge('pxchat_results', 'Finished results', 'outcome', Outcome.options, () => totals.resultsByOutcome());
    this.gauge('pxchat_spend_usd', 'Known spend of all runs', 'part', [], () => totals.spendByPart());

    const durations = new Histogram({
      name: 'pxchat_http_request_duration_seconds',
      help: 'API requests that this process answered',
      labelNames: ['method', 'route', 'status'],
      buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
      registers: [this.registry],
    });
    watchRequests(httpAdapter.getInstance<FastifyInstance>(), (served) => {
      const { method, route, status, ms } = served;
      durations.observe({ method, route, status }, ms / 1000);
      logRequest(logger, served);
    });
  }

  async scrape(): Promise<StreamableFile> {
    return new StreamableFile(Buffer.from(await this.registry.metrics()), {
      type: this.registry.contentType,
    });
  }

  /** `values` are reported even at zero, so that an alert has a series to watch from the start. */
  private gauge(
    name: string,
    help: string,
    label: string,
    values: readonly string[],
    read: () => Promise<{ name: string; count: number }[]>,
  ): void {
    const gauge: Gauge = new Gauge({
      name,
      help,
      labelNames: [label],
      registers: [this.registry],
      async collect() {
        const tallies = await read();
        for (const value of values) gauge.set({ [label]: value }, 0);
        for (const tally of tallies) gauge.set({ [label]: tally.name }, tally.count);
      },
    });
  }
}
