import { Body, Controller, Delete, Get, Module, Param, Patch, Post, Put } from '@nestjs/common';
import { ConnectionTest, DefaultModel, Done, ModelEdit, ModelProfile, ModelRole, NewModel } from '@pxchat/contracts';
import { done } from '../http/done';
import { Endpoint } from '../http/endpoint';
import { ModelsService } from './models.service';

@Controller('api')
class ModelsController {
  constructor(private readonly models: ModelsService) {}

  @Get('models')
  @Endpoint('viewer', 'List model profiles', ModelProfile.array())
  list(): Promise<ModelProfile[]> {
    return this.models.list();
  }

  @Post('models')
  @Endpoint('admin', 'Add a model profile', ModelProfile, { status: 201 })
  create(@Body({ schema: NewModel }) body: NewModel): Promise<ModelProfile> {
    return this.models.create(body);
  }

  @Get('models/:name')
  @Endpoint('viewer', 'Get a model profile', ModelProfile)
  get(@Param('name') name: string): Promise<ModelProfile> {
    return this.models.get(name);
  }

  @Patch('models/:name')
  @Endpoint('admin', 'Change a model profile', ModelProfile)
  change(@Param('name') name: string, @Body({ schema: ModelEdit }) body: ModelEdit): Promise<ModelProfile> {
    return this.models.change(name, body);
  }

  @Delete('models/:name')
  @Endpoint('admin', 'Delete a model profile', Done)
  remove(@Param('name') name: string): Promise<Done> {
    return done(this.models.remove(name));
  }

  @Post('models/:name/test')
  @Endpoint('querier', 'Send the model a test request', ConnectionTest)
  test(@Param('name') name: string): Promise<ConnectionTest> {
    return this.models.test(name);
  }

  @Put('model-defaults/:role')
  @Endpoint('admin', 'Choose the default profile of a role', ModelProfile.array())
  setDefault(
    @Param('role', { schema: ModelRole }) role: ModelRole,
    @Body({ schema: DefaultModel }) body: DefaultModel,
  ): Promise<ModelProfile[]> {
    return this.models.setDefault(role, body.model);
  }
}

@Module({ controllers: [ModelsController], providers: [ModelsService] })
export class ModelsModule {}
