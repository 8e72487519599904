import { ActionIcon, Button, Checkbox, Group, SimpleGrid, Stack, Textarea, TextInput } from '@mantine/core';
import { CaseFields, ScenarioFields, type Case, type Suite } from '@pxchat/contracts';
import { IconCornerDownRight, IconTrash } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useRef, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { z } from 'zod';
import { api, Loaded, Page, read, Section, suitePath, useAction, useCan } from '../../shared';
import { useCommonText, useUnsavedGuard, useUrlState } from '../../shared';
import { Form, NeedsRole, SaveBar, useEditor, type Editor } from '../../shared/form';
import { paramsOf } from '../cases/filter';
import { scenarioPath } from '../cases/paths';
import { createCase, useFacets } from '../cases/queries';
import { TagsField } from '../cases/TagsField';
import { useFieldName } from '../cases/texts';
import { fetchTurns, TurnNumber, Turns, useTurns } from '../cases/Turns';
import { InSuite } from '../suites/InSuite';
import { slugOf } from '../suites/slug';
import { useSuiteParents } from '../suites/SuitePage';
import { useText } from './texts';

const Values = ScenarioFields.extend({
  newTurns: CaseFields.pick({ prompt: true, expected: true }).array(),
  activates: z.boolean(),
});
type Values = z.infer<typeof Values>;

const BLANK_TURN = { prompt: '', expected: null };
const BLANK: Values = { scenarioKey: '', name: null, target: null, tags: [], newTurns: [BLANK_TURN], activates: false };

export function NewScenarioPage(): ReactNode {
  return (
    <NeedsRole role="querier">
      <InSuite>{(suite) => <ScenarioForm suite={suite} initial={BLANK} turns={[]} />}</InSuite>
    </NeedsRole>
  );
}

export function EditScenarioPage(): ReactNode {
  const scenarioKey = useUrlState().get('key') ?? '';
  return <InSuite>{(suite) => <OpenedScenario key={scenarioKey} suite={suite} scenarioKey={scenarioKey} />}</InSuite>;
}

function OpenedScenario({ suite, scenarioKey }: { suite: Suite; scenarioKey: string }): ReactNode {
  const path = { slug: suite.slug, scenarioKey };
  const { data: turns = [] } = useTurns(suite.slug, scenarioKey);
  const scenario = useQuery({
    queryKey: ['scenario', path],
    queryFn: () => read(api.GET('/api/suites/{slug}/scenarios/{scenarioKey}', { params: { path } })),
    gcTime: 0,
  });
  return (
    <Loaded query={scenario}>
      {({ name, target, tags }) => (
        <ScenarioForm
          suite={suite}
          initial={{ ...BLANK, scenarioKey, name, target, tags, newTurns: [] }}
          turns={turns}
        />
      )}
    </Loaded>
  );
}

function ScenarioForm({ suite, initial, turns }: { suite: Suite; initial: Values; turns: Case[] }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const { slug } = suite;
  const isNew = initial.scenarioKey === '';
  const editor = useEditor(initial, { readOnly: !useCan('querier') });
  const release = useUnsavedGuard(editor.isDirty);
  const ownKey = useRef(initial.scenarioKey);

  const save = useAction(
    async ({ scenarioKey, newTurns, activates, ...body }: Values) => {
      // Saving under a key that exists would add these turns to someone else's conversation.
      if (scenarioKey !== ownKey.current && (await fetchTurns(slug, scenarioKey)).length > 0) {
        throw new Error(t('keyTaken'));
      }
      await api.PUT('/api/suites/{slug}/scenarios/{scenarioKey}', { params: { path: { slug, scenarioKey } }, body });
      ownKey.current = scenarioKey;
      for (const [index, turn] of newTurns.entries()) {
        await createCase(slug, { ...turn, scenarioKey, workflowStatus: activates ? 'active' : 'draft' });
        // Should a later turn fail, saving again must not add this one twice.
        editor.set({ newTurns: newTurns.slice(index + 1) });
      }
    },
    {
      done: common('saved'),
      inlineError: true,
      onSuccess: (_, values) => {
        editor.reset({ ...values, newTurns: [] });
        if (!isNew) return;
        release();
        void navigate(scenarioPath(slug, values.scenarioKey), { replace: true });
      },
    },
  );
  const { name, scenarioKey } = editor.saved;
  const library = { pathname: suitePath(slug, 'cases'), search: paramsOf({ scenarioKey }).toString() };
  return (
    <Page
      title={isNew ? t('newScenario') : (name ?? scenarioKey)}
      parents={useSuiteParents(suite, 'scenarios')}
      actions={
        !isNew && (
          <Button component={Link} to={library} variant="default">
            {t('showCases')}
          </Button>
        )
      }
    >
      <Form onSubmit={() => editor.submit(Values, save.mutate)}>
        <About slug={slug} editor={editor} isNew={isNew} />
        <Section title={t('turns')} description={t('turnsLead')}>
          <Stack>
            {turns.length > 0 && <Turns slug={slug} turns={turns} />}
            {!editor.readOnly && <NewTurns editor={editor} after={turns.at(-1)?.scenarioTurn ?? 0} />}
          </Stack>
        </Section>
        {!editor.readOnly && <SaveBar isDirty={editor.isDirty} action={save} />}
      </Form>
    </Page>
  );
}

function About({ slug, editor, isNew }: { slug: string; editor: Editor<Values>; isNew: boolean }): ReactNode {
  const t = useText();
  const field = useFieldName();
  const facets = useFacets(slug);
  const { name, scenarioKey } = editor.values;
  const keyFollowsName = isNew && scenarioKey === slugOf(name ?? '');
  return (
    <Section title={t('about')}>
      <Stack>
        <SimpleGrid cols={{ base: 1, sm: 3 }}>
          <TextInput
            label={field('scenarioName')}
            {...editor.nullable('name')}
            onChange={({ currentTarget: { value } }) =>
              editor.set({ name: value || null, scenarioKey: keyFollowsName ? slugOf(value) : scenarioKey })
            }
          />
          <TextInput
            label={field('scenarioKey')}
            description={t('keyHint')}
            {...editor.field('scenarioKey')}
            {...(!isNew && { readOnly: true, variant: 'filled' })}
          />
          <TagsField label={field('scenarioTags')} data={facets('tags')} {...editor.field('tags')} />
        </SimpleGrid>
        <Textarea
          label={field('scenarioTarget')}
          description={t('targetHint')}
          autosize
          minRows={2}
          {...editor.nullable('target')}
        />
      </Stack>
    </Section>
  );
}

function NewTurns({ editor, after }: { editor: Editor<Values>; after: number }): ReactNode {
  const t = useText();
  const { newTurns } = editor.values;
  return (
    <>
      {newTurns.map((_, index) => {
        const turn = after + index + 1;
        return (
          <Group key={index} gap="sm" wrap="nowrap" align="flex-start">
            <TurnNumber turn={turn} isCurrent />
            <SimpleGrid cols={{ base: 1, sm: 2 }} flex={1}>
              <Textarea
                label={t('turnPrompt', { turn })}
                autosize
                minRows={2}
                autoFocus={turn > 1}
                {...editor.field(`newTurns.${index}.prompt`)}
              />
              <Textarea
                label={t('turnExpected', { turn })}
                placeholder={t('optional')}
                autosize
                minRows={2}
                {...editor.nullable(`newTurns.${index}.expected`)}
              />
            </SimpleGrid>
            <ActionIcon
              variant="subtle"
              color="gray"
              mt={26}
              aria-label={t('removeTurn', { turn })}
              onClick={() => editor.set({ newTurns: newTurns.toSpliced(index, 1) })}
            >
              <IconTrash size={16} />
            </ActionIcon>
          </Group>
        );
      })}
      <Group justify="space-between" align="flex-start">
        <Button
          variant="default"
          leftSection={<IconCornerDownRight size={16} />}
          onClick={() => editor.set({ newTurns: [...newTurns, BLANK_TURN] })}
        >
          {t('addNextTurn')}
        </Button>
        {newTurns.length > 0 && (
          <Checkbox label={t('activate')} description={t('activateHint')} {...editor.flag('activates')} />
        )}
      </Group>
    </>
  );
}
