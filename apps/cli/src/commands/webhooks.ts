import { read } from '@pxchat/client';
import type { Delivery, Language, Webhook, WebhookEvent } from '@pxchat/contracts';
import { Option } from 'commander';
import { EXIT } from '../errors';
import { repeated } from '../options';
import { localTime, table } from '../text';
import type { Register } from '.';

interface WebhookFlags {
  url: string;
  event?: WebhookEvent[];
  suite?: string;
  language?: Language;
}

function deliveryLine({ at, status, error }: Delivery): string {
  return [localTime(at), status, error].filter(Boolean).join(' ');
}

function webhookTable(webhooks: Webhook[]): string {
  return table(webhooks, {
    NAME: ({ name }) => name,
    HOST: ({ host }) => host,
    EVENTS: ({ events }) => events,
    SUITE: ({ suite }) => suite ?? '(all)',
    'LAST CALL': ({ lastDelivery }) => lastDelivery && deliveryLine(lastDelivery),
  });
}

export const register: Register = (program, cli) => {
  const webhooks = program.command('webhooks').description('signed calls when a run finishes, pauses or is blocked');

  webhooks
    .command('list')
    .description('list webhooks')
    .action(async () => cli.print(await read((await cli.api()).GET('/api/webhooks')), webhookTable));

  webhooks
    .command('add <name>')
    .description('add a webhook; Slack’s incoming webhooks take its body')
    .requiredOption('--url <url>', 'stored encrypted')
    .option('--event <event>', 'finished, paused or blocked; repeatable (default: all)', repeated)
    .option('--suite <slug>', 'only for this suite')
    .addOption(new Option('--language <language>', 'of its text').choices(['en', 'ja']))
    .action(async (name: string, { url, event: events, suite, language }: WebhookFlags) => {
      const body = { name, url, events, suite, language };
      const created = await read((await cli.api()).POST('/api/webhooks', { body }));
      cli.print(created, ({ secret }) => [`Added the webhook ${name}. Its signing secret is shown this once:`, secret]);
    });

  webhooks
    .command('test <name>')
    .description('call it now')
    .action(async (name: string) => {
      const delivery = await read((await cli.api()).POST('/api/webhooks/{name}/test', { params: { path: { name } } }));
      cli.print(delivery, deliveryLine);
      if (delivery.status !== 'delivered') process.exitCode = EXIT.undecided;
    });

  webhooks
    .command('delete <name>')
    .description('delete a webhook')
    .action(async (name: string) => {
      const done = await read((await cli.api()).DELETE('/api/webhooks/{name}', { params: { path: { name } } }));
      cli.print(done, () => `Deleted the webhook ${name}.`);
    });
};
