import { ActionIcon, Menu } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useCommonText } from '../texts';

/** The less usual actions on one thing. Its children are `Menu.Item`s. */
export function RowMenu({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const t = useCommonText();
  return (
    <Menu>
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" aria-label={`${t('actions')}: ${name}`}>
          <IconDots size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>{children}</Menu.Dropdown>
    </Menu>
  );
}
