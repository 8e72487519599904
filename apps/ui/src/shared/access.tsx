import { Button, Tooltip, type ButtonProps, type ElementProps } from '@mantine/core';
import { read } from '@pxchat/client';
import { atLeast, type Identity, type Role } from '@pxchat/contracts';
import { queryOptions, useSuspenseQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, IDENTITY_KEY } from './api';
import { useCommonText } from './texts';

export const identityQuery = queryOptions({
  queryKey: IDENTITY_KEY,
  queryFn: () => read(api.GET('/api/me')),
  staleTime: Infinity,
  // After a session has ended, the new one may have been started in another tab.
  refetchOnWindowFocus: ({ state }) => state.status === 'error' && 'always',
});

export function useIdentity(): Identity {
  return useSuspenseQuery({ ...identityQuery, refetchOnMount: false }).data;
}

export function useCan(needs: Role): boolean {
  return atLeast(useIdentity().role, needs);
}

interface RoleButtonProps extends ButtonProps, ElementProps<'button', keyof ButtonProps> {
  needs: Role;
  /** Makes it a link. */
  to?: string;
}

/** A button that, for someone without the role, stays in sight and says why it does nothing. */
export function RoleButton({ needs, to, ...props }: RoleButtonProps): ReactNode {
  const t = useCommonText();
  if (useCan(needs)) {
    return <Button {...props} renderRoot={to === undefined ? undefined : (root) => <Link to={to} {...root} />} />;
  }
  return (
    <Tooltip label={t('needsRole', { role: t(`role.${needs}`) })}>
      <Button {...props} data-disabled aria-disabled onClick={(event) => event.preventDefault()} />
    </Tooltip>
  );
}
