import { Paper, Stack, VisuallyHidden } from '@mantine/core';
import type { NewReview, Page, ResultSummary, Run } from '@pxchat/contracts';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { omit } from 'es-toolkit';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { api, Loaded, Pager, read, useAction, useCan, useCommonText, useUrlState } from '../../../shared';
import { isReviewable, LIVE, resultQuery } from '../queries';
import { ResultView } from '../result/ResultView';
import { useCommands } from './keys';
import { QueueList } from './QueueList';
import classes from './review.module.css';
import { ReviewForm, type Draft } from './ReviewForm';
import { useText } from './texts';

export const QUEUE_LIMIT = 50;

export type Drafts = Record<string, Draft>;

interface ReviewerProps {
  run: Run;
  page: Page<ResultSummary>;
  isSpotCheck: boolean;
  /** What has been chosen or typed and not saved, by result. Moving to another result keeps it. */
  drafts: Drafts;
  setDrafts: (change: (drafts: Drafts) => Drafts) => void;
  onHelp: () => void;
}

export function Reviewer({ run, page, isSpotCheck, drafts, setDrafts, onHelp }: ReviewerProps): ReactNode {
  const t = useText();
  const common = useCommonText();
  const url = useUrlState();
  const client = useQueryClient();
  const canWrite = useCan('querier');
  const { items } = page;

  // The address follows, but renders a moment later: a key pressed in between must not reach the result before.
  const [chosenId, setChosenId] = useState(url.get('item'));
  const id = chosenId ?? items[0]?.id ?? '';
  const at = items.findIndex((item) => item.id === id);
  const select = (next: string | undefined): void => {
    setChosenId(next);
    url.set({ item: next }, { keepPage: true, replace: true });
  };

  const result = useQuery({ ...resultQuery(id), enabled: id !== '' });
  const nextId = items[at + 1]?.id;
  useEffect(() => {
    if (nextId) void client.prefetchQuery(resultQuery(nextId));
  }, [client, nextId]);

  const [announcement, announce] = useState('');
  const save = useAction(
    async ({ next, ...body }: NewReview & { next: string | undefined }) => {
      const saved = await read(api.POST('/api/results/{id}/reviews', { params: { path: { id } }, body }));
      client.setQueryData(resultQuery(id).queryKey, saved);
      await client.refetchQueries({ queryKey: [LIVE, run.id], type: 'active' });
      return saved;
    },
    {
      inlineError: true,
      onSuccess: (saved, { verdict, next }) => {
        select(next);
        setDrafts((all) => omit(all, [saved.id]));
        announce(t('savedAs', { key: saved.caseKey, verdict: common(`outcome.${verdict}`) }));
      },
    },
  );

  const draft = drafts[id] ?? {};
  const [triedId, setTriedId] = useState<string>();
  const note = useRef<HTMLTextAreaElement>(null);
  const edit = (changes: Draft): void => {
    // A running run adds to the queue, so the first result may not stay first.
    setChosenId(id);
    setDrafts((all) => ({ ...all, [id]: { ...all[id], ...changes } }));
  };
  const submit = (): void => {
    if (!draft.verdict) return setTriedId(id);
    note.current?.blur();
    save.mutate({ verdict: draft.verdict, note: draft.note ?? '', next: nextId });
  };

  useCommands((command) => {
    if (command === 'help') return onHelp();
    if (command === 'leave') return note.current?.blur();
    if (save.isPending || result.isPending) return;
    if (command === 'next' || command === 'previous')
      return select(items[at + (command === 'next' ? 1 : -1)]?.id ?? id);
    if (!canWrite || !result.data || !isReviewable(result.data)) return;
    if (command === 'note') note.current?.focus();
    else if (command === 'save') submit();
    else edit({ verdict: command });
  });

  return (
    <div className={classes.panes}>
      {items.length > 0 && (
        <Paper withBorder className={classes.queue}>
          <QueueList run={run} items={items} currentId={id} isBlind={isSpotCheck} onSelect={select} />
          <Pager page={page} limit={QUEUE_LIMIT} />
        </Paper>
      )}
      <Paper
        component="section"
        aria-label={t('item')}
        aria-busy={save.isPending}
        withBorder
        className={classes.result}
      >
        <Loaded query={result}>
          {(detail) => (
            <>
              <Stack key={id} p="md" flex={1}>
                <ResultView run={run} result={detail} isBlind={isSpotCheck && !detail.review} />
              </Stack>
              {isReviewable(detail) && (
                <ReviewForm
                  draft={draft}
                  noteRef={note}
                  isSaving={save.isPending}
                  needsVerdict={triedId === id && !draft.verdict}
                  error={save.error}
                  onChange={edit}
                  onSave={submit}
                />
              )}
            </>
          )}
        </Loaded>
      </Paper>
      <VisuallyHidden role="status">{announcement}</VisuallyHidden>
    </div>
  );
}
