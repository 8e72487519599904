import { Body, Controller, Param, Query } from '@nestjs/common';
import {
  NewOmniModel,
  OMNI_PREFIX,
  OmniMerge,
  OmniModelQuery,
  type OmniReply,
  type OmniValidation,
  OmniValidationQuery,
  type Whoami,
  WhoamiQuery,
  type YamlBundle,
  YamlDeletion,
  YamlQuery,
  YamlWrite,
} from '@pxchat/contracts';
import { type Caller, Who } from '../http/endpoint';
import { OmniModelsService } from './omni-models.service';
import { Operation } from './operation';
import { YamlService } from './yaml.service';

@Controller(OMNI_PREFIX)
export class OmniModelsController {
  constructor(
    private readonly models: OmniModelsService,
    private readonly yaml: YamlService,
  ) {}

  @Operation('whoami whoami')
  whoami(@Query({ schema: WhoamiQuery }) query: WhoamiQuery, @Who() caller: Caller): Promise<Whoami> {
    return this.models.whoami(query, caller);
  }

  @Operation('models list')
  list(@Query({ schema: OmniModelQuery }) query: OmniModelQuery): Promise<OmniReply<'models list'>> {
    return this.models.list(query);
  }

  @Operation('models create')
  create(
    @Body({ schema: NewOmniModel }) body: NewOmniModel,
    @Who() caller: Caller,
  ): Promise<OmniReply<'models create'>> {
    return this.models.create(body, caller);
  }

  @Operation('models yaml-get')
  readYaml(@Param('modelId') id: string, @Query({ schema: YamlQuery }) query: YamlQuery): Promise<YamlBundle> {
    return this.yaml.read(id, query);
  }

  @Operation('models yaml-create')
  writeYaml(
    @Param('modelId') id: string,
    @Body({ schema: YamlWrite }) body: YamlWrite,
    @Who() caller: Caller,
  ): Promise<YamlBundle> {
    return this.yaml.write(id, body, caller);
  }

  @Operation('models yaml-delete')
  deleteYaml(
    @Param('modelId') id: string,
    @Query({ schema: YamlDeletion }) query: YamlDeletion,
    @Who() caller: Caller,
  ): Promise<OmniReply<'models yaml-delete'>> {
    return this.yaml.remove(id, query, caller);
  }

  @Operation('models validate')
  validate(
    @Param('modelId') id: string,
    @Query({ schema: OmniValidationQuery }) query: OmniValidationQuery,
  ): Promise<OmniValidation> {
    return this.yaml.validate(id, query);
  }

  @Operation('models merge-branch')
  merge(
    @Param('modelId') id: string,
    @Param('branchName') branch: string,
    @Body({ schema: OmniMerge }) body: OmniMerge,
    @Who() caller: Caller,
  ): Promise<OmniReply<'models merge-branch'>> {
    return this.models.merge(id, branch, body, caller);
  }

  @Operation('models delete-branch')
  deleteBranch(
    @Param('modelId') id: string,
    @Param('branchName') branch: string,
  ): Promise<OmniReply<'models delete-branch'>> {
    return this.models.deleteBranch(id, branch);
  }
}
