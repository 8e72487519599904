import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import type { Verdict } from '@pxchat/contracts';
import type { ReactNode, Ref } from 'react';
import { ErrorAlert, OUTCOME_LOOK, RoleButton, useCommonText } from '../../../shared';
import { useSaveKeys } from './keys';
import classes from './review.module.css';
import { useText } from './texts';

export interface Draft {
  verdict?: Verdict;
  note?: string;
}

interface ReviewFormProps {
  draft: Draft;
  noteRef: Ref<HTMLTextAreaElement>;
  isSaving: boolean;
  needsVerdict: boolean;
  error: Error | null;
  onChange: (changes: Draft) => void;
  onSave: () => void;
}

function Hint({ children }: { children: string }): ReactNode {
  return (
    <kbd aria-hidden className={classes.hint}>
      {children}
    </kbd>
  );
}

export function ReviewForm({
  draft,
  noteRef,
  isSaving,
  needsVerdict,
  error,
  onChange,
  onSave,
}: ReviewFormProps): ReactNode {
  const t = useText();
  const common = useCommonText();
  const saveKeys = useSaveKeys();
  const choice = (verdict: Verdict, key: string): ReactNode => {
    const { color, icon: Mark } = OUTCOME_LOOK[verdict];
    const isChosen = draft.verdict === verdict;
    return (
      <Button
        variant={isChosen ? 'filled' : 'default'}
        color={color}
        px="sm"
        aria-pressed={isChosen}
        aria-keyshortcuts={key}
        leftSection={<Mark size={16} />}
        onClick={() => onChange({ verdict })}
      >
        {common(`outcome.${verdict}`)}
        <Hint>{key}</Hint>
      </Button>
    );
  };
  return (
    <Stack gap="xs" className={classes.form}>
      <ErrorAlert error={error} />
      {needsVerdict && (
        <Text role="alert" size="sm" c="var(--mantine-color-error)">
          {t('chooseVerdict')}
        </Text>
      )}
      <Group gap="xs" align="flex-end">
        <Group role="group" aria-label={t('yours')} gap={6}>
          {choice('pass', 'P')}
          {choice('fail', 'F')}
        </Group>
        <Textarea
          ref={noteRef}
          aria-label={t('note')}
          placeholder={t('notePlaceholder')}
          flex="1 1 160px"
          autosize
          maxRows={5}
          maxLength={10_000}
          rightSection={<Hint>N</Hint>}
          value={draft.note ?? ''}
          onChange={({ currentTarget }) => onChange({ note: currentTarget.value })}
        />
        <RoleButton needs="querier" loading={isSaving} onClick={onSave}>
          {t('save')}
          <Hint>{saveKeys}</Hint>
        </RoleButton>
      </Group>
    </Stack>
  );
}
