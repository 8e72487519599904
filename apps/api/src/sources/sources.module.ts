import { Body, Controller, Delete, Get, Module, Param, Post, Put, Query, Res } from '@nestjs/common';
import {
  ArchiveQuery,
  ArchiveReport,
  Citation,
  Generation,
  IndexRequest,
  KnowledgeSearch,
  KnowledgeStatus,
  Prune,
  PruneReport,
  Removal,
  Revision,
  SOURCE_LIMITS,
  SourcePreview,
  SourceQuery,
  SourcesStatus,
  SourceTree,
  WriteSwitch,
} from '@pxchat/contracts';
import type { FastifyReply } from 'fastify';
import { Upload } from '../http/endpoint';
import { whileOpen } from '../http/streams';
import { SourcesEndpoint } from './admission';
import { KnowledgeService } from './knowledge.service';
import { SourcesService } from './sources.service';

@Controller('api/data-sources')
class SourcesController {
  constructor(private readonly sources: SourcesService) {}

  @Get()
  @SourcesEndpoint('List the revisions of /sources, and say whether writes are on', SourcesStatus)
  status(): Promise<SourcesStatus> {
    return this.sources.status();
  }

  @Put('writes')
  @SourcesEndpoint('Switch writes to the data sources on or off', SourcesStatus)
  switchWrites(@Body({ schema: WriteSwitch }) body: WriteSwitch): Promise<SourcesStatus> {
    return this.sources.switchWrites(body);
  }

  @Get('tree')
  @SourcesEndpoint('List a folder of /sources', SourceTree)
  tree(@Query({ schema: SourceQuery }) query: SourceQuery): Promise<SourceTree> {
    return this.sources.revisions.tree(query);
  }

  @Delete('tree')
  @SourcesEndpoint('Make a new revision without a file or folder', Revision)
  remove(@Query({ schema: Removal }) query: Removal): Promise<Revision> {
    return this.sources.revisions.remove(query.path);
  }

  @Get('preview')
  @SourcesEndpoint('Read the start of a file in /sources', SourcePreview)
  preview(@Query({ schema: SourceQuery }) query: SourceQuery): Promise<SourcePreview> {
    return this.sources.revisions.preview(query);
  }

  @Post('revisions')
  @SourcesEndpoint('Import a ZIP archive as a new revision', ArchiveReport, {
    status: 201,
    upload: true,
    maxBytes: SOURCE_LIMITS.archiveBytes,
  })
  import(@Upload() archive: Buffer, @Query({ schema: ArchiveQuery }) query: ArchiveQuery): Promise<ArchiveReport> {
    return this.sources.revisions.importArchive(archive, query);
  }

  @Post('revisions/:id/activate')
  @SourcesEndpoint('Make a revision the active one', Revision)
  activate(@Param('id') id: string): Promise<Revision> {
    return this.sources.revisions.activate(id);
  }

  @Post('prune')
  @SourcesEndpoint('Remove inactive revisions that nothing in progress pins', PruneReport)
  prune(@Body({ schema: Prune }) body: Prune): Promise<PruneReport> {
    return this.sources.prune(body);
  }
}

@Controller('api/data-sources/knowledge')
class KnowledgeController {
  constructor(private readonly knowledge: KnowledgeService) {}

  @Get()
  @SourcesEndpoint('List the generations of the knowledge base, with its coverage', KnowledgeStatus)
  status(): Promise<KnowledgeStatus> {
    return this.knowledge.status();
  }

  @Post('generations')
  @SourcesEndpoint('Start indexing a revision or one of its folders', Generation, { status: 202 })
  index(@Body({ schema: IndexRequest }) body: IndexRequest): Promise<Generation> {
    return this.knowledge.index(body);
  }

  @Get('generations/:id')
  @SourcesEndpoint('Get a generation, with the progress of its indexing', Generation)
  generation(@Param('id') id: string): Promise<Generation> {
    return this.knowledge.generation(id);
  }

  @Post('generations/:id/cancel')
  @SourcesEndpoint('Cancel an indexing', Generation)
  cancel(@Param('id') id: string): Promise<Generation> {
    return this.knowledge.cancel(id);
  }

  @Post('search')
  @SourcesEndpoint('Search the knowledge base as ragSearch does', Citation.array())
  search(
    @Body({ schema: KnowledgeSearch }) body: KnowledgeSearch,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Citation[]> {
    return this.knowledge.search(body, whileOpen(reply));
  }
}

@Module({ controllers: [SourcesController, KnowledgeController], providers: [SourcesService, KnowledgeService] })
export class SourcesModule {}
