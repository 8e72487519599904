import type { ReactNode } from 'react';
import { Page, useCan, useCommonText, useIdentity } from '../../shared';
import { Keys } from './Keys';
import { People } from './People';
import { useText } from './texts';

export function PeoplePage(): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { name, role } = useIdentity();
  const isAdmin = useCan('admin');
  return (
    <Page
      title={t('title')}
      description={isAdmin ? t('lead') : t('memberLead', { name, role: common(`role.${role}`) })}
    >
      {isAdmin && <People />}
      <Keys />
    </Page>
  );
}
