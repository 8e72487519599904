import { Body, Controller, Delete, Get, Module, Param, Patch, Post, Query } from '@nestjs/common';
import { Done, NewSchedule, Schedule, ScheduleEdit, ScheduleQuery } from '@pxchat/contracts';
import { done } from '../http/done';
import { Endpoint } from '../http/endpoint';
import { SchedulesService } from './schedules.service';

@Controller('api/schedules')
class SchedulesController {
  constructor(private readonly schedules: SchedulesService) {}

  @Get()
  @Endpoint('viewer', 'List schedules', Schedule.array())
  list(@Query({ schema: ScheduleQuery }) query: ScheduleQuery): Promise<Schedule[]> {
    return this.schedules.list(query);
  }

  @Post()
  @Endpoint('querier', 'Schedule a preset', Schedule, { status: 201 })
  create(@Body({ schema: NewSchedule }) body: NewSchedule): Promise<Schedule> {
    return this.schedules.create(body);
  }

  @Get(':id')
  @Endpoint('viewer', 'Get a schedule', Schedule)
  get(@Param('id') id: string): Promise<Schedule> {
    return this.schedules.get(id);
  }

  @Patch(':id')
  @Endpoint('querier', 'Change, pause or enable a schedule', Schedule)
  change(@Param('id') id: string, @Body({ schema: ScheduleEdit }) body: ScheduleEdit): Promise<Schedule> {
    return this.schedules.change(id, body);
  }

  @Delete(':id')
  @Endpoint('querier', 'Delete a schedule. Its runs stay', Done)
  remove(@Param('id') id: string): Promise<Done> {
    return done(this.schedules.remove(id));
  }
}

@Module({ controllers: [SchedulesController], providers: [SchedulesService] })
export class SchedulesModule {}
