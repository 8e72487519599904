import { ActionIcon, Menu } from '@mantine/core';
import { IconDots, IconPencil, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useConfirm } from '../actions';
import { useCommonText } from '../texts';

interface RowMenuProps {
  name: string;
  /** Makes it look like the buttons of a page's header. */
  isInHeader?: boolean;
  children: ReactNode;
}

/** The less usual actions on one thing. Its children are `Menu.Item`s. */
export function RowMenu({ name, isInHeader, children }: RowMenuProps): ReactNode {
  const t = useCommonText();
  return (
    <Menu>
      <Menu.Target>
        <ActionIcon
          variant={isInHeader ? 'default' : 'subtle'}
          size={isInHeader ? 36 : 'md'}
          color="gray"
          aria-label={`${t('actions')}: ${name}`}
        >
          <IconDots size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>{children}</Menu.Dropdown>
    </Menu>
  );
}

export function EditItem({ onClick }: { onClick: () => void }): ReactNode {
  const t = useCommonText();
  return (
    <Menu.Item leftSection={<IconPencil size={16} />} onClick={onClick}>
      {t('edit')}
    </Menu.Item>
  );
}

interface DeleteItemProps {
  question: string;
  /** What goes with it, and what stays. */
  consequence: string;
  onDelete: () => void;
}

/** Asks first. */
export function DeleteItem({ question, consequence, onDelete }: DeleteItemProps): ReactNode {
  const t = useCommonText();
  const confirm = useConfirm();
  const ask = (): void =>
    confirm({ title: question, body: consequence, confirm: t('delete'), danger: true, onConfirm: onDelete });
  return (
    <Menu.Item color="red" leftSection={<IconTrash size={16} />} onClick={ask}>
      {t('delete')}
    </Menu.Item>
  );
}
