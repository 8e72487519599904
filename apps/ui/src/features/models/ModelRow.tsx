import { Badge, Button, Code, Group, Table, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { type ModelProfile, OFFLINE } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { api, OfflineBadge, OUTCOME_LOOK, StateBadge, useAction, useCan, useCommonText } from '../../shared';
import { useFormat, useSay } from '../../shared';
import { DeleteItem, EditItem, RowMenu } from '../../shared/form';
import { ModelDialog } from './ModelDialog';
import { testModel } from './requests';
import { useText } from './texts';

export function ModelRow({ profile }: { profile: ModelProfile }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const canTest = useCan('querier');
  const isAdmin = useCan('admin');
  const { name, model, baseUrl, prices, apiKeyEnv, hasStoredKey, defaultFor } = profile;
  const isOffline = profile.api === OFFLINE;
  return (
    <Table.Tr>
      <Table.Td data-wide w="24%">
        <Text size="sm" fw={600}>
          {name}
        </Text>
        <Group gap={4} mt={2}>
          {isOffline && <OfflineBadge />}
          {defaultFor.map((role) => (
            <Badge key={role}>{t(`role.${role}`)}</Badge>
          ))}
        </Group>
      </Table.Td>
      {isOffline ? (
        <Table.Td data-wide colSpan={canTest ? 4 : 3} c="dimmed">
          {common('offlineLead')}
        </Table.Td>
      ) : (
        <>
          <Table.Td data-wide style={{ overflowWrap: 'anywhere' }}>
            {model}
            <Text size="xs" c="dimmed">
              {baseUrl}
            </Text>
          </Table.Td>
          <Table.Td data-label={t('key')}>
            {apiKeyEnv ? <Code>{apiKeyEnv}</Code> : hasStoredKey ? t('storedKey') : common('none')}
          </Table.Td>
          <Table.Td data-label={t('prices')}>
            {prices ? `${format.usd(prices.input)} / ${format.usd(prices.output)}` : common('unknown')}
          </Table.Td>
          {canTest && (
            <Table.Td data-wide w={300}>
              <Group justify="space-between" align="flex-start" gap="xs" wrap="nowrap">
                {/* A test says nothing about other settings, so its result goes when they change. */}
                <Connection key={JSON.stringify(profile)} name={name} />
                {isAdmin && <Actions profile={profile} />}
              </Group>
            </Table.Td>
          )}
        </>
      )}
    </Table.Tr>
  );
}

function Connection({ name }: { name: string }): ReactNode {
  const t = useText();
  const say = useSay();
  const format = useFormat();
  const { data: result, isPending, mutate } = useAction(() => testModel(name));
  return (
    <div role="status">
      <Group gap="xs" wrap="nowrap">
        <Button
          variant="default"
          size="xs"
          aria-label={t('testOf', { name })}
          loading={isPending}
          onClick={() => mutate()}
        >
          {t('test')}
        </Button>
        {result && (
          <StateBadge look={OUTCOME_LOOK[result.ok ? 'pass' : 'fail']}>
            {result.ok ? t('answers', { time: format.duration(result.ms) }) : t('failed')}
          </StateBadge>
        )}
      </Group>
      {result?.ok === false && (
        <Text size="xs" mt={6} style={{ overflowWrap: 'anywhere' }}>
          {say(result.message)}
        </Text>
      )}
    </div>
  );
}

function Actions({ profile }: { profile: ModelProfile }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const [isEditing, dialog] = useDisclosure();
  const { name } = profile;
  const remove = useAction(() => api.DELETE('/api/models/{name}', { params: { path: { name } } }), {
    done: common('deleted'),
  });
  return (
    <>
      <RowMenu name={name}>
        <EditItem onClick={dialog.open} />
        <DeleteItem question={common('deleteTitle', { name })} consequence={t('deleteLead')} onDelete={remove.mutate} />
      </RowMenu>
      {isEditing && <ModelDialog profile={profile} onClose={dialog.close} />}
    </>
  );
}
