import { Button, Group, Modal, type ModalProps, Stack, Text } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import type { KeyboardEvent, ReactNode } from 'react';
import { useConfirmDiscard, useUnsavedGuard } from '../actions';
import { ErrorAlert } from '../errors';
import { useCommonText } from '../texts';
import classes from './form.module.css';
import { useText } from './texts';

/** Safari ends the composition before it reports the key, and marks that key with this code alone. */
const IME_KEY_CODE = 229;

function keepImeEnter(event: KeyboardEvent): void {
  const isComposing = event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE;
  if (event.key === 'Enter' && isComposing && event.target instanceof HTMLInputElement) event.preventDefault();
}

/** A form that the Enter which confirms an IME's conversion never submits. */
export function Form({ onSubmit, children }: { onSubmit?: () => void; children: ReactNode }): ReactNode {
  return (
    <form
      noValidate
      className={classes.form}
      onKeyDownCapture={keepImeEnter}
      onSubmit={(event) => {
        event.preventDefault();
        // React passes events up through portals, so a dialog's form would submit the page's too.
        event.stopPropagation();
        onSubmit?.();
      }}
    >
      {children}
    </form>
  );
}

interface FormColumnsProps {
  aside: ReactNode;
  /** Keeps the narrow column in sight while the page scrolls. */
  isAsideFixed?: boolean;
  children: ReactNode;
}

/** A form's sections, with a narrow column beside them where there is room. */
export function FormColumns({ aside, isAsideFixed, children }: FormColumnsProps): ReactNode {
  return (
    <div className={classes.columns}>
      <Stack>{children}</Stack>
      <Stack pos={isAsideFixed ? 'sticky' : undefined} top={72}>
        {aside}
      </Stack>
    </div>
  );
}

/** The state of a `useAction` that was made with `inlineError`. */
interface Saving {
  isPending: boolean;
  error: Error | null;
}

interface SaveBarProps {
  isDirty: boolean;
  action: Saving;
  /** The main button's label. With `null`, a `SaveBar` has only its children, so that Enter saves nothing. */
  submit?: string | null;
  /** Further buttons. */
  children?: ReactNode;
}

/** Ends a page's form, and stays in sight while it scrolls. */
export function SaveBar({ isDirty, action, submit, children }: SaveBarProps): ReactNode {
  const t = useText();
  const common = useCommonText();
  return (
    <div className={classes.bar} data-dirty={isDirty}>
      <Stack gap="sm">
        <ErrorAlert error={action.error} />
        <Group gap="xs" justify="flex-end">
          <Text size="sm" c="dimmed" mr="auto" pl={4} visibleFrom={children ? 'xs' : undefined}>
            {isDirty && t('unsaved')}
          </Text>
          {children}
          {submit !== null && (
            <Button type="submit" loading={action.isPending}>
              {submit ?? common('save')}
            </Button>
          )}
        </Group>
      </Stack>
    </div>
  );
}

function NavigationGuard(): ReactNode {
  useUnsavedGuard(true);
  return null;
}

interface FormDialogProps extends SaveBarProps {
  title: string;
  size?: ModalProps['size'];
  /** Set where the page behind has its own `useUnsavedGuard`, or where saving leads to another page. */
  allowsNavigation?: boolean;
  onSubmit: () => void;
  onClose: () => void;
}

/** Render it only while it is open, so that each opening starts afresh. Closing it with edits asks first. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, size, isDirty, action, submit, allowsNavigation, onSubmit, onClose, children } = props;
  const t = useCommonText();
  const confirmDiscard = useConfirmDiscard();
  const isNarrow = useMediaQuery('(max-width: 36em)', false, { getInitialValueInEffect: false });
  const close = (): void => (isDirty ? confirmDiscard(onClose) : onClose());
  return (
    <Modal opened title={title} size={size} fullScreen={isNarrow} closeOnEscape={!isDirty} onClose={close}>
      {isDirty && !allowsNavigation && <NavigationGuard />}
      <Form onSubmit={onSubmit}>
        {children}
        <ErrorAlert error={action.error} />
        <Group gap="xs" justify="flex-end" mt={4}>
          <Button variant="default" onClick={close}>
            {t('cancel')}
          </Button>
          <Button type="submit" loading={action.isPending}>
            {submit ?? t('save')}
          </Button>
        </Group>
      </Form>
    </Modal>
  );
}
