import { Body, Controller, Delete, Get, Module, Param, Patch, Post } from '@nestjs/common';
import { Done, NewSuite, Suite, SuiteEdit, TrendPoint } from '@pxchat/contracts';
import { done } from '../http/done';
import { Endpoint } from '../http/endpoint';
import { SuitesService } from './suites.service';

@Controller('api/suites')
class SuitesController {
  constructor(private readonly suites: SuitesService) {}

  @Get()
  @Endpoint('viewer', 'List suites', Suite.array())
  list(): Promise<Suite[]> {
    return this.suites.list();
  }

  @Post()
  @Endpoint('querier', 'Create a suite, with the starter presets', Suite, { status: 201 })
  create(@Body({ schema: NewSuite }) body: NewSuite): Promise<Suite> {
    return this.suites.create(body);
  }

  @Get(':slug')
  @Endpoint('viewer', 'Get a suite', Suite)
  get(@Param('slug') slug: string): Promise<Suite> {
    return this.suites.get(slug);
  }

  @Patch(':slug')
  @Endpoint('querier', 'Change a suite or its gate', Suite)
  change(@Param('slug') slug: string, @Body({ schema: SuiteEdit }) body: SuiteEdit): Promise<Suite> {
    return this.suites.change(slug, body);
  }

  @Delete(':slug/baseline')
  @Endpoint('querier', 'Unpin a suite’s baseline', Suite)
  unpin(@Param('slug') slug: string): Promise<Suite> {
    return this.suites.change(slug, { baselineRunId: null });
  }

  @Delete(':slug')
  @Endpoint('querier', 'Delete a suite that has no run, with its cases and presets', Done)
  remove(@Param('slug') slug: string): Promise<Done> {
    return done(this.suites.remove(slug));
  }

  @Get(':slug/trend')
  @Endpoint('viewer', 'The pass rates of its last 100 completed runs, oldest first', TrendPoint.array())
  trend(@Param('slug') slug: string): Promise<TrendPoint[]> {
    return this.suites.trend(slug);
  }
}

@Module({ controllers: [SuitesController], providers: [SuitesService] })
export class SuitesModule {}
