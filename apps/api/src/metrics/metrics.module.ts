import { Controller, Get, Module, type StreamableFile } from '@nestjs/common';
import { Endpoint } from '../http/endpoint';
import { MetricsService } from './metrics.service';

@Controller('api')
class MetricsController {
  constructor(private readonly metrics: MetricsService) {}

  @Get('metrics')
  @Endpoint('viewer', 'Metrics in Prometheus’s text format', 'file')
  scrape(): Promise<StreamableFile> {
    return this.metrics.scrape();
  }
}

@Module({ controllers: [MetricsController], providers: [MetricsService] })
export class MetricsModule {}
