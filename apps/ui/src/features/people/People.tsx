import { Badge, Button, Group, Menu, Table, Text, VisuallyHidden } from '@mantine/core';
import type { AddedPerson, Person } from '@pxchat/contracts';
import { IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import {
  api,
  DataTable,
  Loaded,
  OUTCOME_LOOK,
  read,
  Section,
  StateBadge,
  useAction,
  useCommonText,
  useConfirm,
  useFormat,
  useIdentity,
} from '../../shared';
import { RowMenu, ShownOnce } from '../../shared/form';
import classes from './people.module.css';
import { PersonDialog } from './PersonDialog';
import { useText } from './texts';

export function People(): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const people = useQuery({ queryKey: ['people'], queryFn: () => read(api.GET('/api/people')) });
  const provider = useQuery({ queryKey: ['sign-in'], queryFn: () => read(api.GET('/api/sign-in')) }).data?.provider
    ?.name;
  const [editing, setEditing] = useState<{ person?: Person }>();
  const [invited, setInvited] = useState<AddedPerson>();
  return (
    <Section
      flush
      title={t('people')}
      description={provider ? t('byProvider', { provider }) : t('byLink')}
      actions={
        <Button leftSection={<IconPlus size={16} />} onClick={() => setEditing({})}>
          {t('addPerson')}
        </Button>
      }
    >
      <Loaded query={people}>
        {(all) => (
          <DataTable
            label={t('people')}
            minWidth={0}
            className={classes.table}
            columns={[t('name'), t('role'), t('lastSignIn'), <VisuallyHidden>{common('actions')}</VisuallyHidden>]}
          >
            {all
              .toSorted((one, other) => Number(other.isActive) - Number(one.isActive))
              .map((person) => (
                <PersonRow
                  key={person.id}
                  person={person}
                  onEdit={() => setEditing({ person })}
                  onInvited={setInvited}
                />
              ))}
          </DataTable>
        )}
      </Loaded>
      {editing && (
        <PersonDialog {...editing} provider={provider} onAdded={setInvited} onClose={() => setEditing(undefined)} />
      )}
      {invited && (
        <ShownOnce
          title={t('linkTitle', { name: invited.name })}
          lead={t('linkLead', { time: format.dateTime(invited.link.expiresAt) })}
          label={t('link')}
          secret={invited.link.url}
          onClose={() => setInvited(undefined)}
        />
      )}
    </Section>
  );
}

interface PersonRowProps {
  person: Person;
  onEdit: () => void;
  onInvited: (person: AddedPerson) => void;
}

function PersonRow({ person, onEdit, onInvited }: PersonRowProps): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const confirm = useConfirm();
  const { id, name, email, role, isActive, isOwner, lastSignInAt } = person;
  const [mailbox, domain] = email?.split(/(?=@)/) ?? [];
  const isSelf = useIdentity().userId === id;
  const params = { path: { id } };
  const invite = useAction(() => read(api.POST('/api/people/{id}/sign-in-links', { params })), {
    onSuccess: (link) => onInvited({ ...person, link }),
  });
  const setActive = useAction(
    (value: boolean) => api.PATCH('/api/people/{id}', { params, body: { isActive: value } }),
    {
      done: common('saved'),
    },
  );
  const deactivate = (): void =>
    confirm({
      title: t('deactivateTitle', { name }),
      body: t('deactivateLead'),
      confirm: t('deactivate'),
      danger: true,
      onConfirm: () => setActive.mutate(false),
    });
  return (
    <Table.Tr>
      <Table.Td>
        <Group gap={6}>
          <Text size="sm" fw={500} c={isActive ? undefined : 'dimmed'}>
            {name}
          </Text>
          {isOwner && name !== t('owner') && <Badge color="gray">{t('owner')}</Badge>}
          {isSelf && <Badge color="blue">{t('you')}</Badge>}
        </Group>
        <Text size="xs" c="dimmed">
          {mailbox}
          {email && <wbr />}
          {domain}
        </Text>
      </Table.Td>
      <Table.Td>
        {isActive ? common(`role.${role}`) : <StateBadge look={OUTCOME_LOOK.cancelled}>{t('deactivated')}</StateBadge>}
      </Table.Td>
      <Table.Td c="dimmed">{lastSignInAt ? format.dateTime(lastSignInAt) : t('notYet')}</Table.Td>
      <Table.Td>
        <RowMenu name={name}>
          <Menu.Item onClick={onEdit}>{common('edit')}</Menu.Item>
          {isActive && <Menu.Item onClick={() => invite.mutate()}>{t('newLink')}</Menu.Item>}
          {!isActive && <Menu.Item onClick={() => setActive.mutate(true)}>{t('reactivate')}</Menu.Item>}
          {isActive && !isOwner && !isSelf && (
            <Menu.Item color="red" onClick={deactivate}>
              {t('deactivate')}
            </Menu.Item>
          )}
        </RowMenu>
      </Table.Td>
    </Table.Tr>
  );
}
