import { Body, Controller, Delete, Get, Module, Param, Patch, Post, Put, Query } from '@nestjs/common';
import {
  Agent,
  Branch,
  DiffQuery,
  Done,
  Merge,
  NewAgent,
  NewBranch,
  NewSignal,
  type Page,
  pageOf,
  SetupDiff,
  SetupEdit,
  SetupQuery,
  SetupSource,
  SetupVersion,
  Signal,
  SignalEdit,
  Validation,
  ValidationRequest,
  VersionHeader,
  VersionQuery,
} from '@pxchat/contracts';
import { done } from '../http/done';
import { type Caller, Endpoint, Who } from '../http/endpoint';
import { AgentsService } from './agents.service';
import { SetupsService } from './setups.service';
import { SignalsService } from './signals.service';

@Controller('api')
class AgentsController {
  constructor(
    private readonly agents: AgentsService,
    private readonly setups: SetupsService,
  ) {}

  @Get('agents')
  @Endpoint('viewer', 'List agents, with their open branches', Agent.array())
  list(): Promise<Agent[]> {
    return this.agents.list();
  }

  @Post('agents')
  @Endpoint('admin', 'Add an agent setup or an external agent', Agent, { status: 201 })
  create(@Body({ schema: NewAgent }) body: NewAgent, @Who() caller: Caller): Promise<Agent> {
    return this.setups.create(body, caller);
  }

  @Post('setup-validations')
  @Endpoint('querier', 'Validate a setup that belongs to no agent yet', Validation)
  check(@Body({ schema: SetupSource }) body: SetupSource): Promise<Validation> {
    return this.setups.check(body);
  }

  @Get('agents/:agent')
  @Endpoint('viewer', 'Get an agent', Agent)
  get(@Param('agent') agent: string): Promise<Agent> {
    return this.agents.get(agent);
  }

  @Delete('agents/:agent')
  @Endpoint('admin', 'Delete an agent that nothing uses; past runs keep their copy', Done)
  remove(@Param('agent') agent: string): Promise<Done> {
    return done(this.setups.remove(agent));
  }

  @Post('agents/:agent/default')
  @Endpoint('admin', 'Make an agent the default for chat and runs', Agent)
  setDefault(@Param('agent') agent: string): Promise<Agent> {
    return this.setups.setDefault(agent);
  }

  @Get('agents/:agent/setup')
  @Endpoint('viewer', 'Get a version of a setup, as JSON and as YAML', SetupVersion)
  setup(@Param('agent') agent: string, @Query({ schema: SetupQuery }) query: SetupQuery): Promise<SetupVersion> {
    return this.agents.setup(agent, query);
  }

  @Put('agents/:agent/setup')
  @Endpoint('querier', 'Save a new version on a branch or, as an admin, on the main line', SetupVersion)
  save(
    @Param('agent') agent: string,
    @Body({ schema: SetupEdit }) body: SetupEdit,
    @Who() caller: Caller,
  ): Promise<SetupVersion> {
    return this.setups.save(agent, body, caller);
  }

  @Get('agents/:agent/versions')
  @Endpoint('viewer', 'List the versions of the main line or a branch, newest first', pageOf(VersionHeader))
  versions(
    @Param('agent') agent: string,
    @Query({ schema: VersionQuery }) query: VersionQuery,
  ): Promise<Page<VersionHeader>> {
    return this.agents.versions(agent, query);
  }

  @Get('agents/:agent/diff')
  @Endpoint('viewer', 'Show what changed between two versions', SetupDiff)
  diff(@Param('agent') agent: string, @Query({ schema: DiffQuery }) query: DiffQuery): Promise<SetupDiff> {
    return this.agents.diff(agent, query);
  }

  @Post('agents/:agent/validations')
  @Endpoint('querier', 'Validate the main line, a branch or an unsaved edit', Validation)
  validate(
    @Param('agent') agent: string,
    @Body({ schema: ValidationRequest }) body: ValidationRequest,
  ): Promise<Validation> {
    return this.setups.validate(agent, body);
  }

  @Post('agents/:agent/branches')
  @Endpoint('querier', 'Start a branch from the main line', Branch, { status: 201 })
  createBranch(@Param('agent') agent: string, @Body({ schema: NewBranch }) body: NewBranch): Promise<Branch> {
    return this.setups.createBranch(agent, body.name);
  }

  @Delete('agents/:agent/branches/:branch')
  @Endpoint('querier', 'Delete a branch; its versions stay', Done)
  deleteBranch(@Param('agent') agent: string, @Param('branch') branch: string): Promise<Done> {
    return done(this.setups.deleteBranch(agent, branch));
  }

  @Post('agents/:agent/branches/:branch/merge')
  @Endpoint('admin', 'Merge a branch into the main line', SetupVersion)
  merge(
    @Param('agent') agent: string,
    @Param('branch') branch: string,
    @Body({ schema: Merge }) body: Merge,
    @Who() caller: Caller,
  ): Promise<SetupVersion> {
    return this.setups.merge(agent, branch, body, caller);
  }
}

@Controller('api/signals')
class SignalsController {
  constructor(private readonly signals: SignalsService) {}

  @Get()
  @Endpoint('viewer', 'List signals', Signal.array())
  list(): Promise<Signal[]> {
    return this.signals.list();
  }

  @Post()
  @Endpoint('admin', 'Add a signal; no setup has it until one chooses it', Signal, { status: 201 })
  create(@Body({ schema: NewSignal }) body: NewSignal): Promise<Signal> {
    return this.signals.create(body);
  }

  @Patch(':name')
  @Endpoint('admin', 'Describe, disable or enable a signal', Signal)
  change(@Param('name') name: string, @Body({ schema: SignalEdit }) body: SignalEdit): Promise<Signal> {
    return this.signals.change(name, body);
  }
}

@Module({
  controllers: [AgentsController, SignalsController],
  providers: [AgentsService, SetupsService, SignalsService],
  exports: [AgentsService, SetupsService],
})
export class AgentsModule {}
