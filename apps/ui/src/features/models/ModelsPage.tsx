import { Button, Select, SimpleGrid } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { type ModelProfile, ModelRole, OFFLINE } from '@pxchat/contracts';
import { IconPlugConnected, IconPlus } from '@tabler/icons-react';
import { sortBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import { DataTable, Empty, Loaded, Page, Section, useAction, useCan, useCommonText, useModels } from '../../shared';
import { Form } from '../../shared/form';
import { ModelDialog } from './ModelDialog';
import { ModelRow } from './ModelRow';
import { setDefault } from './requests';
import { useText } from './texts';

export function ModelsPage(): ReactNode {
  const t = useText();
  const models = useModels();
  const isAdmin = useCan('admin');
  const canTest = useCan('querier');
  const [isConnecting, dialog] = useDisclosure();
  const hasOwn = models.data?.some(({ api }) => api !== OFFLINE);
  const connect = isAdmin && (
    <Button leftSection={<IconPlus size={16} />} onClick={dialog.open}>
      {t('connect')}
    </Button>
  );
  const columns = [t('name'), t('model'), t('key'), t('pricesColumn'), ...(canTest ? [t('connection')] : [])];
  return (
    <Page title={t('title')} description={t('lead')} actions={hasOwn && connect}>
      <Loaded query={models}>
        {(profiles) => (
          <>
            {!hasOwn && (
              <Section>
                <Empty
                  icon={IconPlugConnected}
                  title={t('emptyTitle')}
                  description={t(isAdmin ? 'emptyLead' : 'askAdmin')}
                >
                  {connect}
                </Empty>
              </Section>
            )}
            <Section title={t('profiles')} flush>
              <DataTable wraps label={t('profiles')} columns={columns} minWidth={960}>
                {sortBy(profiles, [({ api }) => api === OFFLINE]).map((profile) => (
                  <ModelRow key={profile.id} profile={profile} />
                ))}
              </DataTable>
            </Section>
            <Defaults profiles={profiles} />
          </>
        )}
      </Loaded>
      {isConnecting && <ModelDialog onClose={dialog.close} />}
    </Page>
  );
}

function Defaults({ profiles }: { profiles: ModelProfile[] }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const isAdmin = useCan('admin');
  const change = useAction(([role, name]: [ModelRole, string | null]) => setDefault(role, name), {
    done: common('saved'),
  });
  return (
    <Section title={t('defaults')} description={t('defaultsLead')}>
      <Form>
        <SimpleGrid cols={{ base: 1, xs: 2, md: 4 }}>
          {ModelRole.options.map((role) => (
            <Select
              key={role}
              label={t(`role.${role}`)}
              description={t(`roleHint.${role}`)}
              placeholder={t('notSet')}
              data={profiles.filter(({ api }) => role === 'chat' || api !== OFFLINE).map(({ name }) => name)}
              clearable
              allowDeselect={false}
              readOnly={!isAdmin}
              value={profiles.find(({ defaultFor }) => defaultFor.includes(role))?.name ?? null}
              onChange={(name) => change.mutate([role, name])}
            />
          ))}
        </SimpleGrid>
      </Form>
    </Section>
  );
}
