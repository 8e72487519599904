import { Radio, Stack, type RadioGroupProps } from '@mantine/core';
import { atLeast, Role } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { useCommonText, useIdentity } from '../../shared';
import { useText } from './texts';

/** The roles that the person at the screen can hand out, each with what it allows. */
export function RoleField(props: Omit<RadioGroupProps, 'children'>): ReactNode {
  const t = useText();
  const common = useCommonText();
  const own = useIdentity().role;
  return (
    <Radio.Group label={t('role')} {...props}>
      <Stack gap="xs" mt={6}>
        {Role.options
          .filter((role) => atLeast(own, role))
          .map((role) => (
            <Radio key={role} value={role} label={common(`role.${role}`)} description={t(`can.${role}`)} />
          ))}
      </Stack>
    </Radio.Group>
  );
}
