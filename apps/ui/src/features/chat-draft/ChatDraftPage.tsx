import { Button, Checkbox, Group, NativeSelect, Stack, Textarea } from '@mantine/core';
import { ChatDraft } from '@pxchat/contracts';
import { IconMessageCircle } from '@tabler/icons-react';
import { attempt } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import { useLocation, useNavigate } from 'react-router';
import {
  api,
  casePath,
  Empty,
  ErrorAlert,
  Facts,
  Page,
  PlainText,
  read,
  RoleButton,
  Section,
  useAction,
  useCurrentSuite,
  useSuites,
} from '../../shared';
import { useText } from './texts';

/** The chat page hands its turns over in the fragment, which reaches no server's log. */
function turnsIn(hash: string): ChatDraft['turns'] | null {
  return attempt(() => ChatDraft.shape.turns.parse(JSON.parse(decodeURIComponent(hash.slice(1)))))[1];
}

function DraftForm({ turns }: Pick<ChatDraft, 'turns'>): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const { data: suites } = useSuites();
  const current = useCurrentSuite().suite?.slug;
  const [chosen, setChosen] = useState<string>();
  const [expected, setExpected] = useState('');
  const [withEarlier, setWithEarlier] = useState(true);
  const slug = chosen ?? current ?? '';
  const last = turns.at(-1);
  const save = useAction(
    () =>
      read(
        api.POST('/api/suites/{slug}/chat-drafts', {
          params: { path: { slug } },
          body: { turns: withEarlier ? turns : turns.slice(-1), expected },
        }),
      ),
    {
      done: t('saved'),
      inlineError: true,
      onSuccess: ({ caseKey }) => void navigate(casePath(slug, caseKey), { replace: true }),
    },
  );

  return (
    <Stack maw={760}>
      <Facts
        items={[
          [t('question'), <PlainText>{last?.prompt ?? ''}</PlainText>],
          [t('answer'), last?.answer && <PlainText>{last.answer}</PlainText>],
        ]}
      />
      <NativeSelect
        label={t('suite')}
        data={suites?.map((suite) => ({ value: suite.slug, label: suite.name }))}
        value={slug}
        error={suites?.length === 0 && t('noSuite')}
        onChange={(event) => setChosen(event.currentTarget.value)}
      />
      <Textarea
        label={t('expected')}
        autosize
        minRows={3}
        value={expected}
        onChange={(event) => setExpected(event.currentTarget.value)}
      />
      {turns.length > 1 && (
        <Checkbox
          label={t('withEarlier', { count: turns.length - 1 })}
          checked={withEarlier}
          onChange={(event) => setWithEarlier(event.currentTarget.checked)}
        />
      )}
      <ErrorAlert error={save.error} />
      <Group>
        <RoleButton needs="querier" disabled={!slug} loading={save.isPending} onClick={() => save.mutate()}>
          {t('save')}
        </RoleButton>
      </Group>
    </Stack>
  );
}

export function ChatDraftPage(): ReactNode {
  const t = useText();
  const turns = turnsIn(useLocation().hash);
  return (
    <Page title={t('title')} description={t('lead')}>
      <Section>
        {turns ? (
          <DraftForm turns={turns} />
        ) : (
          <Empty icon={IconMessageCircle} title={t('noTurn')} description={t('noTurnLead')}>
            <Button component="a" href="/chat">
              {t('openChat')}
            </Button>
          </Empty>
        )}
      </Section>
    </Page>
  );
}
