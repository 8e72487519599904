import { Button, Group, Table, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { CreatedWebhook, Delivery, Webhook } from '@pxchat/contracts';
import { IconPlus, IconWebhook } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, DataTable, Empty, Loaded, OUTCOME_LOOK, Page, read, Section, StateBadge } from '../../shared';
import { type Look, useAction, useCommonText, useFormat } from '../../shared';
import { DeleteItem, NeedsRole, RowMenu, ShownOnce } from '../../shared/form';
import { useText } from './texts';
import { WebhookDialog } from './WebhookDialog';

const DELIVERY_LOOK: Record<Delivery['status'], Look> = {
  pending: OUTCOME_LOOK.open,
  delivered: OUTCOME_LOOK.pass,
  failed: OUTCOME_LOOK.fail,
};

export function WebhooksPage(): ReactNode {
  return (
    <NeedsRole role="admin">
      <Webhooks />
    </NeedsRole>
  );
}

function Webhooks(): ReactNode {
  const t = useText();
  const common = useCommonText();
  const [isAdding, dialog] = useDisclosure();
  const [created, setCreated] = useState<CreatedWebhook>();
  const webhooks = useQuery({ queryKey: ['webhooks'], queryFn: () => read(api.GET('/api/webhooks')) });
  const add = (
    <Button leftSection={<IconPlus size={16} />} onClick={dialog.open}>
      {t('add')}
    </Button>
  );
  const columns = [t('name'), t('events'), common('suite'), t('lastDelivery'), common('actions')];
  return (
    <Page title={t('title')} description={t('lead')} actions={webhooks.data?.length ? add : undefined}>
      {created && (
        <ShownOnce
          title={t('secretTitle', { name: created.name })}
          lead={t('secretLead')}
          label={t('secret')}
          secret={created.secret}
          onClose={() => setCreated(undefined)}
        />
      )}
      <Section flush>
        <Loaded query={webhooks}>
          {(list) =>
            list.length === 0 ? (
              <Empty icon={IconWebhook} title={t('emptyTitle')} description={t('emptyLead')}>
                {add}
              </Empty>
            ) : (
              <DataTable wraps label={t('title')} columns={columns} minWidth={860}>
                {list.map((webhook) => (
                  <WebhookRow key={webhook.id} webhook={webhook} />
                ))}
              </DataTable>
            )
          }
        </Loaded>
      </Section>
      {isAdding && <WebhookDialog onCreated={setCreated} onClose={dialog.close} />}
    </Page>
  );
}

function WebhookRow({ webhook: { name, host, events, suite, lastDelivery } }: { webhook: Webhook }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const params = { path: { name } };
  const test = useAction(() => api.POST('/api/webhooks/{name}/test', { params }));
  const remove = useAction(() => api.DELETE('/api/webhooks/{name}', { params }), { done: common('deleted') });
  return (
    <Table.Tr>
      <Table.Td data-wide fw={600}>
        {name}
        <Text size="xs" c="dimmed">
          {host}
        </Text>
      </Table.Td>
      <Table.Td data-wide data-label={t('events')}>
        {format.list(events.map((event) => t(`event.${event}`)))}
      </Table.Td>
      <Table.Td data-wide data-label={common('suite')}>
        {suite ?? t('everySuite')}
      </Table.Td>
      <Table.Td data-grow>{lastDelivery ? <LastDelivery delivery={lastDelivery} /> : t('never')}</Table.Td>
      <Table.Td w={1}>
        <Group gap="xs" wrap="nowrap" w="max-content">
          <Button variant="default" size="xs" loading={test.isPending} onClick={() => test.mutate()}>
            {t('test')}
          </Button>
          <RowMenu name={name}>
            <DeleteItem
              question={common('deleteTitle', { name })}
              consequence={t('deleteLead')}
              onDelete={remove.mutate}
            />
          </RowMenu>
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

function LastDelivery({ delivery: { status, at, error } }: { delivery: Delivery }): ReactNode {
  const t = useText();
  const format = useFormat();
  return (
    <>
      <StateBadge look={DELIVERY_LOOK[status]}>{t(`delivery.${status}`)}</StateBadge>
      <Text size="xs" c="dimmed">
        {[format.dateTime(at), error].filter(Boolean).join(' · ')}
      </Text>
    </>
  );
}
