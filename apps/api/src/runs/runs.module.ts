import { Body, Controller, Get, Module, Param, Post, Query, Res, type StreamableFile } from '@nestjs/common';
import {
  CompareRequest,
  Comparison,
  Manifest,
  type Page,
  pageOf,
  PinBaseline,
  Readiness,
  Rejudge,
  ReportQuery,
  Resume,
  Run,
  RunQuery,
  RunRequest,
} from '@pxchat/contracts';
import type { FastifyReply } from 'fastify';
import { type Caller, Endpoint, Who } from '../http/endpoint';
import { Reconciler } from './reconciler';
import { ReportsService } from './reports.service';
import { RunsService } from './runs.service';
import { StartsService } from './starts.service';

@Controller('api')
class RunsController {
  constructor(
    private readonly runs: RunsService,
    private readonly starts: StartsService,
    private readonly reports: ReportsService,
  ) {}

  @Get('readiness')
  @Endpoint('viewer', 'Check the store, Temporal, a worker and the default models', Readiness)
  readiness(): Promise<Readiness> {
    return this.starts.workspaceReadiness();
  }

  @Post('suites/:slug/readiness')
  @Endpoint('querier', 'Check a run request and estimate its calls, without starting it', Readiness)
  preflight(@Param('slug') slug: string, @Body({ schema: RunRequest }) body: RunRequest): Promise<Readiness> {
    return this.starts.preflight(slug, body);
  }

  @Post('suites/:slug/runs')
  @Endpoint('querier', 'Start a run', Run, { status: 201 })
  start(
    @Param('slug') slug: string,
    @Body({ schema: RunRequest }) body: RunRequest,
    @Who() caller: Caller,
  ): Promise<Run> {
    return this.runs.present(this.starts.start(slug, body, caller));
  }

  @Get('runs')
  @Endpoint('viewer', 'List runs, newest first', pageOf(Run))
  list(@Query({ schema: RunQuery }) query: RunQuery): Promise<Page<Run>> {
    return this.runs.page(query);
  }

  @Get('runs/:id')
  @Endpoint('viewer', 'Get a run', Run)
  get(@Param('id') id: string): Promise<Run> {
    return this.runs.get(id);
  }

  @Get('runs/:id/manifest')
  @Endpoint('viewer', 'What the run froze', Manifest)
  manifest(@Param('id') id: string): Promise<Manifest> {
    return this.runs.manifest(id);
  }

  @Get('runs/:id/events')
  @Endpoint('viewer', 'The run whenever it changes, until it stops', 'events')
  watch(@Param('id') id: string, @Res({ passthrough: true }) reply: FastifyReply): Promise<StreamableFile> {
    return this.runs.watch(id, reply);
  }

  @Get('runs/:id/export')
  @Endpoint('viewer', 'Export a run', 'file')
  exportFile(@Param('id') id: string, @Query({ schema: ReportQuery }) query: ReportQuery): Promise<StreamableFile> {
    return this.reports.exportFile(id, query.format);
  }

  @Post('runs/:id/pause')
  @Endpoint('querier', 'Pause a run', Run)
  pause(@Param('id') id: string): Promise<Run> {
    return this.runs.pause(id);
  }

  @Post('runs/:id/resume')
  @Endpoint('querier', 'Resume a run, or change its cap or concurrency', Run)
  resume(@Param('id') id: string, @Body({ schema: Resume }) body: Resume): Promise<Run> {
    return this.runs.present(this.starts.resume(id, body));
  }

  @Post('runs/:id/cancel')
  @Endpoint('querier', 'Cancel a run', Run)
  cancel(@Param('id') id: string): Promise<Run> {
    return this.runs.cancel(id);
  }

  @Post('runs/:id/retry')
  @Endpoint('querier', 'Ask again where a result errored, and judge again where it is unscored', Run)
  retry(@Param('id') id: string): Promise<Run> {
    return this.runs.present(this.starts.retry(id));
  }

  @Post('runs/:id/rejudge')
  @Endpoint('querier', 'Grade the stored answers again, as a new run', Run, { status: 201 })
  rejudge(@Param('id') id: string, @Body({ schema: Rejudge }) body: Rejudge, @Who() caller: Caller): Promise<Run> {
    return this.runs.present(this.starts.rejudge(id, body, caller));
  }

  @Post('runs/:id/archive')
  @Endpoint('querier', 'Archive a run, and cancel it if it is unfinished', Run)
  archive(@Param('id') id: string): Promise<Run> {
    return this.runs.archive(id);
  }

  @Post('runs/:id/restore')
  @Endpoint('querier', 'Restore an archived run', Run)
  restore(@Param('id') id: string): Promise<Run> {
    return this.runs.restore(id);
  }

  @Post('runs/:id/baseline')
  @Endpoint('querier', 'Pin a run as the baseline', Run)
  pin(@Param('id') id: string, @Body({ schema: PinBaseline }) body: PinBaseline): Promise<Run> {
    return this.runs.pin(id, body);
  }

  @Post('comparisons')
  @Endpoint(
    'viewer',
    'Compare two runs or variants, with one comparison for each candidate variant',
    Comparison.array(),
  )
  compare(@Body({ schema: CompareRequest }) body: CompareRequest): Promise<Comparison[]> {
    return this.reports.compare(body);
  }
}

@Module({
  controllers: [RunsController],
  providers: [RunsService, StartsService, ReportsService, Reconciler],
  exports: [RunsService, StartsService],
})
export class RunsModule {}
