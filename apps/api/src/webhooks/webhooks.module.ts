import { Body, Controller, Delete, Get, Module, Param, Post } from '@nestjs/common';
import { CreatedWebhook, Delivery, Done, NewWebhook, Webhook } from '@pxchat/contracts';
import { done } from '../http/done';
import { Endpoint } from '../http/endpoint';
import { WebhooksService } from './webhooks.service';

@Controller('api/webhooks')
class WebhooksController {
  constructor(private readonly webhooks: WebhooksService) {}

  @Get()
  @Endpoint('admin', 'List webhooks', Webhook.array())
  list(): Promise<Webhook[]> {
    return this.webhooks.list();
  }

  @Post()
  @Endpoint('admin', 'Add a webhook', CreatedWebhook, { status: 201 })
  create(@Body({ schema: NewWebhook }) body: NewWebhook): Promise<CreatedWebhook> {
    return this.webhooks.create(body);
  }

  @Post(':name/test')
  @Endpoint('admin', 'Call a webhook now', Delivery)
  test(@Param('name') name: string): Promise<Delivery> {
    return this.webhooks.test(name);
  }

  @Delete(':name')
  @Endpoint('admin', 'Delete a webhook', Done)
  remove(@Param('name') name: string): Promise<Done> {
    return done(this.webhooks.remove(name));
  }
}

@Module({ controllers: [WebhooksController], providers: [WebhooksService] })
export class WebhooksModule {}
