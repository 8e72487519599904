import { Body, Controller, Get, Module, Param, Post, Query } from '@nestjs/common';
import {
  Agreement,
  AgreementQuery,
  Case,
  CaseHistoryEntry,
  Changed,
  FailureSummary,
  NewReview,
  type Page,
  pageOf,
  PageQuery,
  ResultDetail,
  ResultQuery,
  ResultSummary,
  SpotCheckRequest,
} from '@pxchat/contracts';
import { type Caller, Endpoint, Who } from '../http/endpoint';
import { CasesModule } from '../cases/cases.module';
import { ResultsService } from './results.service';
import { ReviewsService } from './reviews.service';

@Controller('api')
class ResultsController {
  constructor(
    private readonly results: ResultsService,
    private readonly reviews: ReviewsService,
  ) {}

  @Get('runs/:id/results')
  @Endpoint('viewer', 'List a run’s results', pageOf(ResultSummary))
  list(@Param('id') id: string, @Query({ schema: ResultQuery }) query: ResultQuery): Promise<Page<ResultSummary>> {
    return this.results.page(id, query);
  }

  @Get('runs/:id/failures')
  @Endpoint('viewer', 'Count why a run’s results did not pass', FailureSummary)
  failures(@Param('id') id: string): Promise<FailureSummary> {
    return this.results.failures(id);
  }

  @Post('runs/:id/spot-checks')
  @Endpoint('querier', 'Draw a random sample for review, passes included', Changed)
  drawSpotCheck(@Param('id') id: string, @Body({ schema: SpotCheckRequest }) body: SpotCheckRequest): Promise<Changed> {
    return this.reviews.drawSpotCheck(id, body.size);
  }

  @Get('agreement')
  @Endpoint('viewer', 'How far the judge agrees with spot checks, in one run or in all', Agreement)
  agreement(@Query({ schema: AgreementQuery }) query: AgreementQuery): Promise<Agreement> {
    return this.reviews.agreement(query.run);
  }

  @Get('results/:id')
  @Endpoint('viewer', 'Get a result with its trace', ResultDetail)
  get(@Param('id') id: string): Promise<ResultDetail> {
    return this.results.get(id);
  }

  @Post('results/:id/reviews')
  @Endpoint('querier', 'Set a result to pass or fail', ResultDetail, { status: 201 })
  review(
    @Param('id') id: string,
    @Body({ schema: NewReview }) body: NewReview,
    @Who() caller: Caller,
  ): Promise<ResultDetail> {
    return this.reviews.add(id, body, caller);
  }

  @Post('results/:id/draft-case')
  @Endpoint('querier', 'Make a draft case from a result', Case, { status: 201 })
  draftCase(@Param('id') id: string): Promise<Case> {
    return this.results.draftCase(id);
  }

  @Get('suites/:slug/cases/:caseKey/history')
  @Endpoint('viewer', 'A case’s results, paged by run, newest first', pageOf(CaseHistoryEntry))
  history(
    @Param('slug') slug: string,
    @Param('caseKey') caseKey: string,
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<Page<CaseHistoryEntry>> {
    return this.results.history(slug, caseKey, query);
  }
}

@Module({ controllers: [ResultsController], providers: [ResultsService, ReviewsService], imports: [CasesModule] })
export class ResultsModule {}
