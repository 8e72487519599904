import {
  Body,
  Controller,
  Delete,
  Get,
  Module,
  Param,
  Patch,
  Post,
  Put,
  Query,
  type StreamableFile,
} from '@nestjs/common';
import {
  BulkEdit,
  Case,
  CaseEdit,
  CaseExportQuery,
  CaseFacets,
  CaseFileOutline,
  CaseQuery,
  Changed,
  Done,
  ImportQuery,
  ImportReport,
  Name,
  NewCase,
  type Page,
  pageOf,
  PageQuery,
  Scenario,
  ScenarioEdit,
  Slug,
} from '@pxchat/contracts';
import { outlineCaseFile } from '@pxchat/exchange';
import { done } from '../http/done';
import { Endpoint, Upload } from '../http/endpoint';
import { CaseFilesService } from './case-files.service';
import { CasesService } from './cases.service';

@Controller('api/suites/:slug')
class CasesController {
  constructor(
    private readonly cases: CasesService,
    private readonly files: CaseFilesService,
  ) {}

  @Get('cases')
  @Endpoint('viewer', 'List cases', pageOf(Case))
  list(@Param('slug') slug: string, @Query({ schema: CaseQuery }) query: CaseQuery): Promise<Page<Case>> {
    return this.cases.page(slug, query);
  }

  @Post('cases')
  @Endpoint('querier', 'Create a case, as a draft unless it says otherwise', Case, { status: 201 })
  create(@Param('slug') slug: string, @Body({ schema: NewCase }) body: NewCase): Promise<Case> {
    return this.cases.create(slug, body);
  }

  @Get('cases/:caseKey')
  @Endpoint('viewer', 'Get a case', Case)
  get(@Param('slug') slug: string, @Param('caseKey') caseKey: string): Promise<Case> {
    return this.cases.get(slug, caseKey);
  }

  @Patch('cases/:caseKey')
  @Endpoint('querier', 'Change a case', Case)
  change(
    @Param('slug') slug: string,
    @Param('caseKey') caseKey: string,
    @Body({ schema: CaseEdit }) body: CaseEdit,
  ): Promise<Case> {
    return this.cases.change(slug, caseKey, body);
  }

  @Delete('cases/:caseKey')
  @Endpoint('querier', 'Delete a case. Past runs keep their copy', Done)
  remove(@Param('slug') slug: string, @Param('caseKey') caseKey: string): Promise<Done> {
    return done(this.cases.remove(slug, caseKey));
  }

  @Post('cases/:caseKey/duplicate')
  @Endpoint('querier', 'Copy a case as a draft', Case, { status: 201 })
  duplicate(@Param('slug') slug: string, @Param('caseKey') caseKey: string): Promise<Case> {
    return this.cases.duplicate(slug, caseKey);
  }

  @Post('cases/:caseKey/next-turn')
  @Endpoint('querier', 'Add a turn at the end of the case’s scenario', Case, { status: 201 })
  addTurn(
    @Param('slug') slug: string,
    @Param('caseKey') caseKey: string,
    @Body({ schema: NewCase }) body: NewCase,
  ): Promise<Case> {
    return this.cases.addTurn(slug, caseKey, body);
  }

  @Post('bulk-edits')
  @Endpoint('querier', 'Change many cases at once', Changed)
  editMany(@Param('slug') slug: string, @Body({ schema: BulkEdit }) body: BulkEdit): Promise<Changed> {
    return this.cases.editMany(slug, body);
  }

  @Get('facets')
  @Endpoint('viewer', 'The tags, statuses, types and sources in use', CaseFacets)
  facets(@Param('slug') slug: string): Promise<CaseFacets> {
    return this.cases.facets(slug);
  }

  @Get('scenarios')
  @Endpoint('viewer', 'List scenarios', pageOf(Scenario))
  scenarios(@Param('slug') slug: string, @Query({ schema: PageQuery }) query: PageQuery): Promise<Page<Scenario>> {
    return this.cases.scenarios(slug, query);
  }

  @Get('scenarios/:scenarioKey')
  @Endpoint('viewer', 'Get a scenario', Scenario)
  scenario(@Param('slug') slug: string, @Param('scenarioKey') scenarioKey: string): Promise<Scenario> {
    return this.cases.scenario(slug, scenarioKey);
  }

  @Put('scenarios/:scenarioKey')
  @Endpoint('querier', 'Create or change a scenario', Scenario)
  saveScenario(
    @Param('slug') slug: string,
    @Param('scenarioKey', { schema: Name }) scenarioKey: string,
    @Body({ schema: ScenarioEdit }) body: ScenarioEdit,
  ): Promise<Scenario> {
    return this.cases.saveScenario(slug, scenarioKey, body);
  }

  @Delete('scenarios/:scenarioKey')
  @Endpoint('querier', 'Delete a scenario that has no turn', Done)
  removeScenario(@Param('slug') slug: string, @Param('scenarioKey') scenarioKey: string): Promise<Done> {
    return done(this.cases.removeScenario(slug, scenarioKey));
  }

  @Post('imports')
  @Endpoint('querier', 'Import a case file, and create the suite if it is new', ImportReport, { upload: true })
  importFile(
    @Param('slug', { schema: Slug }) slug: string,
    @Query({ schema: ImportQuery }) query: ImportQuery,
    @Upload() file: Buffer,
  ): Promise<ImportReport> {
    return this.files.importFile(slug, file, query);
  }

  @Get('export')
  @Endpoint('viewer', 'Export the cases', 'file')
  exportFile(
    @Param('slug') slug: string,
    @Query({ schema: CaseExportQuery }) query: CaseExportQuery,
  ): Promise<StreamableFile> {
    return this.files.exportFile(slug, query.format);
  }
}

@Controller('api/case-files')
class CaseFilesController {
  @Post('outline')
  @Endpoint('querier', 'List the sheets and columns of a case file', CaseFileOutline, { upload: true })
  outline(@Query({ schema: ImportQuery }) query: ImportQuery, @Upload() file: Buffer): Promise<CaseFileOutline> {
    return outlineCaseFile(file, query);
  }
}

@Module({
  controllers: [CasesController, CaseFilesController],
  providers: [CasesService, CaseFilesService],
  exports: [CasesService],
})
export class CasesModule {}
