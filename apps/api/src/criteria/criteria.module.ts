import { Body, Controller, Delete, Get, Module, Param, Patch, Post, Res } from '@nestjs/common';
import { CriteriaSet, CriteriaSetEdit, Done, JudgeCheck, JudgeCheckRequest, NewCriteriaSet } from '@pxchat/contracts';
import type { FastifyReply } from 'fastify';
import { done } from '../http/done';
import { Endpoint } from '../http/endpoint';
import { whileOpen } from '../http/streams';
import { CriteriaService } from './criteria.service';

@Controller('api')
class CriteriaController {
  constructor(private readonly criteria: CriteriaService) {}

  @Get('criteria')
  @Endpoint('viewer', 'List criteria sets', CriteriaSet.array())
  list(): Promise<CriteriaSet[]> {
    return this.criteria.list();
  }

  @Post('criteria')
  @Endpoint('admin', 'Create a criteria set from another', CriteriaSet, { status: 201 })
  create(@Body({ schema: NewCriteriaSet }) body: NewCriteriaSet): Promise<CriteriaSet> {
    return this.criteria.create(body);
  }

  @Get('criteria/:name')
  @Endpoint('viewer', 'Get a criteria set', CriteriaSet)
  get(@Param('name') name: string): Promise<CriteriaSet> {
    return this.criteria.get(name);
  }

  @Patch('criteria/:name')
  @Endpoint('admin', 'Change a criteria set, or make it the default', CriteriaSet)
  change(@Param('name') name: string, @Body({ schema: CriteriaSetEdit }) body: CriteriaSetEdit): Promise<CriteriaSet> {
    return this.criteria.change(name, body);
  }

  @Delete('criteria/:name')
  @Endpoint('admin', 'Delete a criteria set', Done)
  remove(@Param('name') name: string): Promise<Done> {
    return done(this.criteria.remove(name));
  }

  @Post('judge-checks')
  @Endpoint('querier', 'Run a judge over answers with known verdicts', JudgeCheck)
  checkJudge(
    @Body({ schema: JudgeCheckRequest }) body: JudgeCheckRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<JudgeCheck> {
    return this.criteria.checkJudge(body, whileOpen(reply));
  }
}

@Module({ controllers: [CriteriaController], providers: [CriteriaService] })
export class CriteriaModule {}
