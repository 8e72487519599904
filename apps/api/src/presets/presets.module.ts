import { Body, Controller, Delete, Get, Module, Param, Patch, Post } from '@nestjs/common';
import { Done, NewPreset, Preset, PresetEdit } from '@pxchat/contracts';
import { done } from '../http/done';
import { Endpoint } from '../http/endpoint';
import { PresetsService } from './presets.service';

@Controller('api')
class PresetsController {
  constructor(private readonly presets: PresetsService) {}

  @Get('presets')
  @Endpoint('viewer', 'List the presets of all suites', Preset.array())
  all(): Promise<Preset[]> {
    return this.presets.list();
  }

  @Get('suites/:slug/presets')
  @Endpoint('viewer', 'List a suite’s presets', Preset.array())
  list(@Param('slug') slug: string): Promise<Preset[]> {
    return this.presets.list(slug);
  }

  @Post('suites/:slug/presets')
  @Endpoint('querier', 'Create a preset', Preset, { status: 201 })
  create(@Param('slug') slug: string, @Body({ schema: NewPreset }) body: NewPreset): Promise<Preset> {
    return this.presets.create(slug, body);
  }

  @Get('suites/:slug/presets/:name')
  @Endpoint('viewer', 'Get a preset', Preset)
  get(@Param('slug') slug: string, @Param('name') name: string): Promise<Preset> {
    return this.presets.get(slug, name);
  }

  @Patch('suites/:slug/presets/:name')
  @Endpoint('querier', 'Change a preset', Preset)
  change(
    @Param('slug') slug: string,
    @Param('name') name: string,
    @Body({ schema: PresetEdit }) body: PresetEdit,
  ): Promise<Preset> {
    return this.presets.change(slug, name, body);
  }

  @Delete('suites/:slug/presets/:name/baseline')
  @Endpoint('querier', 'Unpin a preset’s baseline', Preset)
  unpin(@Param('slug') slug: string, @Param('name') name: string): Promise<Preset> {
    return this.presets.change(slug, name, { baselineRunId: null });
  }

  @Delete('suites/:slug/presets/:name')
  @Endpoint('querier', 'Delete a preset and its schedules', Done)
  remove(@Param('slug') slug: string, @Param('name') name: string): Promise<Done> {
    return done(this.presets.remove(slug, name));
  }
}

@Module({ controllers: [PresetsController], providers: [PresetsService] })
export class PresetsModule {}
