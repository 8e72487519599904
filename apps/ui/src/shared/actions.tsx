import { Text } from '@mantine/core';
import { modals } from '@mantine/modals';
import { notifications } from '@mantine/notifications';
import { IconAlertCircle, IconCheck } from '@tabler/icons-react';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useRef } from 'react';
import { useBeforeUnload, useBlocker } from 'react-router';
import { queryClient } from './api';
import { ErrorText } from './errors';
import { useCommonText } from './texts';

interface ActionOptions<Output, Input> {
  /** A notice to show once it has worked. */
  done?: string | ((output: Output) => string | undefined);
  onSuccess?: (output: Output, input: Input) => void;
  /** The caller shows `error` itself, as a form does; otherwise it becomes a notice. */
  inlineError?: boolean;
}

export function showFailure(error: Error): void {
  const message = <ErrorText error={error} />;
  notifications.show({ message, color: 'red', icon: <IconAlertCircle size={18} />, autoClose: 12_000 });
}

/** A change on the server. Afterwards every query is refreshed, so no screen has to know what else it touched. */
export function useAction<Output, Input = void>(
  change: (input: Input) => Promise<Output>,
  { done, onSuccess, inlineError }: ActionOptions<Output, Input> = {},
): UseMutationResult<Output, Error, Input> {
  return useMutation({
    mutationFn: change,
    onSuccess: (output, input) => {
      const message = typeof done === 'function' ? done(output) : done;
      if (message) notifications.show({ message, color: 'green', icon: <IconCheck size={18} /> });
      onSuccess?.(output, input);
      void queryClient.invalidateQueries();
    },
    onError: (error) => {
      if (!inlineError) showFailure(error);
    },
  });
}

interface Question {
  title: string;
  body: string;
  confirm: string;
  cancel?: string;
  danger?: boolean;
  onConfirm: () => void;
  onCancel?: () => void;
}

/** Asks before a step that is hard to take back. */
export function useConfirm(): (question: Question) => void {
  const t = useCommonText();
  return ({ title, body, confirm, cancel = t('cancel'), danger, onConfirm, onCancel }) => {
    let isConfirmed = false;
    modals.openConfirmModal({
      title,
      children: <Text size="sm">{body}</Text>,
      labels: { confirm, cancel },
      confirmProps: danger ? { color: 'red' } : {},
      zIndex: 250,
      onConfirm: () => {
        isConfirmed = true;
        onConfirm();
      },
      onClose: () => {
        if (!isConfirmed) onCancel?.();
      },
    });
  };
}

/** Asks whether unsaved edits may be dropped, as when a dialog with a form is closed. */
export function useConfirmDiscard(): (onDiscard: () => void, onKeep?: () => void) => void {
  const t = useCommonText();
  const confirm = useConfirm();
  return (onConfirm, onCancel) =>
    confirm({
      title: t('unsavedTitle'),
      body: t('unsavedLead'),
      confirm: t('discard'),
      cancel: t('keepEditing'),
      danger: true,
      onConfirm,
      onCancel,
    });
}

/**
 * Asks before a link, Back or a reload would drop unsaved edits. The router allows one guard at a time.
 * Call the returned function just before the navigation that follows a save.
 */
export function useUnsavedGuard(isDirty: boolean): () => void {
  const confirmDiscard = useConfirmDiscard();
  const isReleased = useRef(false);
  const blocker = useBlocker(({ currentLocation, nextLocation }) => {
    const isBlocked = isDirty && !isReleased.current && currentLocation.pathname !== nextLocation.pathname;
    isReleased.current = false;
    return isBlocked;
  });
  useBeforeUnload((event) => {
    if (isDirty) event.preventDefault();
  });

  const ask = useEffectEvent(() => {
    if (blocker.state === 'blocked') confirmDiscard(blocker.proceed, blocker.reset);
  });
  // Not its state alone, which React may see as unchanged from one blocked navigation to the next.
  useEffect(() => ask(), [blocker]);

  return () => {
    isReleased.current = true;
  };
}
