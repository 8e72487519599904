import { Button, Code, Menu, Switch, Table, Text, VisuallyHidden } from '@mantine/core';
import type { ApiKey, CreatedKey } from '@pxchat/contracts';
import { IconKey, IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import {
  api,
  DataTable,
  Empty,
  Loaded,
  OUTCOME_LOOK,
  read,
  Section,
  StateBadge,
  useAction,
  useCan,
  useCommonText,
  useConfirm,
  useFormat,
  useUrlState,
} from '../../shared';
import { RowMenu, ShownOnce } from '../../shared/form';
import { KeyDialog } from './KeyDialog';
import classes from './people.module.css';
import { useText } from './texts';

export function Keys(): ReactNode {
  const t = useText();
  const common = useCommonText();
  const url = useUrlState();
  const keys = useQuery({ queryKey: ['keys'], queryFn: () => read(api.GET('/api/keys')) });
  const [isCreating, setCreating] = useState(false);
  const [created, setCreated] = useState<CreatedKey>();
  const showsAll = url.get('keys') === 'all';
  const isAdmin = useCan('admin');
  const columns = [t('name'), t('role'), t('belongsTo'), t('lastUsed'), t('expires')];
  return (
    <Section
      flush
      title={t('keys')}
      description={t('keysLead')}
      actions={
        <Button
          variant={isAdmin ? 'default' : 'filled'}
          leftSection={<IconPlus size={16} />}
          onClick={() => setCreating(true)}
        >
          {t('createKey')}
        </Button>
      }
    >
      <Loaded query={keys}>
        {(all) => {
          const shown = all.filter(({ status }) => showsAll || status === 'active');
          if (shown.length === 0) return <Empty icon={IconKey} title={t('noKeys')} description={t('noKeysLead')} />;
          return (
            <DataTable
              label={t('keys')}
              minWidth={0}
              className={classes.table}
              columns={[...columns, <VisuallyHidden>{common('actions')}</VisuallyHidden>]}
            >
              {shown.map((key) => (
                <KeyRow key={key.id} apiKey={key} />
              ))}
            </DataTable>
          );
        }}
      </Loaded>
      {keys.data?.some(({ status }) => status !== 'active') && (
        <Switch
          px="md"
          py="sm"
          size="xs"
          label={t('showStopped')}
          checked={showsAll}
          onChange={() => url.set({ keys: showsAll ? null : 'all' })}
        />
      )}
      {isCreating && <KeyDialog onCreated={setCreated} onClose={() => setCreating(false)} />}
      {created && (
        <ShownOnce
          title={t('keyTitle', { name: created.name })}
          lead={t('keyLead')}
          label={t('key')}
          secret={created.token}
          onClose={() => setCreated(undefined)}
        >
          <div>
            <Text size="sm" mb={6}>
              {t('keyUse')}
            </Text>
            <Code block style={{ whiteSpace: 'pre-wrap' }}>
              pxeval config init --url {location.origin}
            </Code>
          </div>
        </ShownOnce>
      )}
    </Section>
  );
}

function KeyRow({ apiKey }: { apiKey: ApiKey }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const confirm = useConfirm();
  const { id, role, scope, status, isLocal, userName, createdBy, createdAt, lastUsedAt, expiresAt } = apiKey;
  const name = isLocal ? t('localKey') : apiKey.name;
  const holder = scope === 'user' ? userName : t('scope.organization');
  const revoke = useAction(() => api.DELETE('/api/keys/{id}', { params: { path: { id } } }), { done: t('revoked') });
  const askToRevoke = (): void =>
    confirm({
      title: t('revokeTitle', { name }),
      body: isLocal ? t('revokeLocalLead') : t('revokeLead'),
      confirm: t('revoke'),
      danger: true,
      onConfirm: () => revoke.mutate(),
    });
  return (
    <Table.Tr>
      <Table.Td>
        <Text size="sm" fw={500} c={status === 'active' ? undefined : 'dimmed'}>
          {name}
        </Text>
        <Text size="xs" c="dimmed" visibleFrom="sm">
          {isLocal
            ? t('onHost', { host: apiKey.name })
            : t('madeBy', { name: createdBy, time: format.dateTime(createdAt) })}
        </Text>
        <Text size="xs" c="dimmed" hiddenFrom="sm">
          {holder}
        </Text>
      </Table.Td>
      <Table.Td>
        {status === 'active' ? (
          common(`role.${role}`)
        ) : (
          <StateBadge look={OUTCOME_LOOK.cancelled}>{t(`status.${status}`)}</StateBadge>
        )}
      </Table.Td>
      <Table.Td>{holder}</Table.Td>
      <Table.Td c="dimmed">{lastUsedAt ? format.dateTime(lastUsedAt) : t('unused')}</Table.Td>
      <Table.Td c="dimmed">{expiresAt ? format.dateTime(expiresAt) : t('never')}</Table.Td>
      <Table.Td>
        {status === 'active' && (
          <RowMenu name={name}>
            <Menu.Item color="red" onClick={askToRevoke}>
              {t('revoke')}
            </Menu.Item>
          </RowMenu>
        )}
      </Table.Td>
    </Table.Tr>
  );
}
