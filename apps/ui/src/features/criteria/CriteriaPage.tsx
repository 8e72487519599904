import { Badge, Button, Grid, NavLink, Select, Stack, TextInput } from '@mantine/core';
import { type CriteriaSet, NewCriteriaSet } from '@pxchat/contracts';
import { IconCopy, IconPlus, IconStar } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { api, Loaded, Page, read, Section, useAction, useCan, useCommonText } from '../../shared';
import { useCriteriaSets } from '../../shared';
import { DeleteItem, FormDialog, RowMenu, useEditor } from '../../shared/form';
import { CriteriaForm } from './CriteriaForm';
import { JudgeCheckSection } from './JudgeCheckSection';
import { useText } from './texts';

function setPath(id: string): string {
  return `/evals/criteria/${id}`;
}

export function CriteriaPage(): ReactNode {
  const t = useText();
  const { setId } = useParams();
  const sets = useCriteriaSets();
  const canEdit = useCan('querier');
  const [draft, setDraft] = useState<NewCriteriaSet>();
  const fallback = sets.data?.find(({ isDefault }) => isDefault);
  const current = sets.data?.find(({ id }) => id === setId) ?? fallback;
  const add = canEdit && fallback && (
    <Button leftSection={<IconPlus size={16} />} onClick={() => setDraft({ name: '', from: fallback.name })}>
      {t('newSet')}
    </Button>
  );
  const duplicate = ({ name }: CriteriaSet): void => setDraft({ name: t('copyOf', { name }), from: name });
  return (
    <Page title={t('title')} description={t('lead')} actions={add}>
      <Loaded query={sets}>
        {(list) =>
          current && (
            <>
              <Grid align="flex-start">
                <Grid.Col span={{ base: 12, md: 3 }}>
                  <SetList sets={list} current={current} />
                </Grid.Col>
                <Grid.Col span={{ base: 12, md: 9 }}>
                  <Stack key={current.id}>
                    <CriteriaForm
                      set={current}
                      actions={canEdit && <Actions set={current} onDuplicate={duplicate} />}
                    />
                    {canEdit && <JudgeCheckSection criteria={current.name} />}
                  </Stack>
                </Grid.Col>
              </Grid>
              {draft && <NewSetDialog draft={draft} sets={list} onClose={() => setDraft(undefined)} />}
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

function SetList({ sets, current }: { sets: CriteriaSet[]; current: CriteriaSet }): ReactNode {
  const t = useText();
  const common = useCommonText();
  return (
    <Section flush p={6}>
      <nav aria-label={t('sets')}>
        {sets.map(({ id, name, isDefault, criteria }) => (
          <NavLink
            key={id}
            component={Link}
            to={setPath(id)}
            label={name}
            description={t('summary', { total: criteria.minTotal })}
            rightSection={isDefault && <Badge variant="default">{common('default')}</Badge>}
            aria-current={id === current.id ? 'page' : undefined}
            bdrs={6}
            styles={{ label: { fontWeight: 600 }, description: { color: 'inherit', opacity: 1 } }}
          />
        ))}
      </nav>
    </Section>
  );
}

function Actions({ set, onDuplicate }: { set: CriteriaSet; onDuplicate: (set: CriteriaSet) => void }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { name, isDefault } = set;
  const params = { path: { name } };
  const promote = useAction(() => api.PATCH('/api/criteria/{name}', { params, body: { isDefault: true } }), {
    done: common('saved'),
  });
  const remove = useAction(() => api.DELETE('/api/criteria/{name}', { params }), { done: common('deleted') });
  const small = { variant: 'default', size: 'xs' };
  return (
    <>
      <Button {...small} leftSection={<IconCopy size={14} />} onClick={() => onDuplicate(set)}>
        {t('duplicate')}
      </Button>
      {!isDefault && (
        <>
          <Button
            {...small}
            leftSection={<IconStar size={14} />}
            loading={promote.isPending}
            onClick={() => promote.mutate()}
          >
            {t('makeDefault')}
          </Button>
          <RowMenu name={name}>
            <DeleteItem
              question={common('deleteTitle', { name })}
              consequence={t('deleteLead')}
              onDelete={remove.mutate}
            />
          </RowMenu>
        </>
      )}
    </>
  );
}

interface NewSetDialogProps {
  draft: NewCriteriaSet;
  sets: CriteriaSet[];
  onClose: () => void;
}

function NewSetDialog({ draft, sets, onClose }: NewSetDialogProps): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const { refetch } = useCriteriaSets();
  const editor = useEditor(draft);
  const create = useAction(
    async (body: NewCriteriaSet) => {
      const created = await read(api.POST('/api/criteria', { body }));
      // Until the list has the new set, its address would show the default one.
      await refetch();
      return created;
    },
    {
      inlineError: true,
      onSuccess: ({ id }) => {
        onClose();
        void navigate(setPath(id));
      },
    },
  );
  return (
    <FormDialog
      title={t('newSet')}
      submit={t('create')}
      isDirty={editor.isDirty}
      action={create}
      allowsNavigation
      onClose={onClose}
      onSubmit={() => editor.submit(NewCriteriaSet, create.mutate)}
    >
      <TextInput label={t('name')} data-autofocus {...editor.field('name')} />
      <Select label={t('from')} data={sets.map(({ name }) => name)} allowDeselect={false} {...editor.field('from')} />
    </FormDialog>
  );
}
