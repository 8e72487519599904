import { Button } from '@mantine/core';
import type { Role } from '@pxchat/contracts';
import { IconLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCan } from '../access';
import { Empty, Page, Section } from '../layout';
import { useCommonText } from '../texts';
import { useText } from './texts';

/** Stands in for a whole page that someone without the role could fill in but never save. */
export function NeedsRole({ role, children }: { role: Role; children: ReactNode }): ReactNode {
  const t = useText();
  const common = useCommonText();
  if (useCan(role)) return children;
  return (
    <Page title={t('notAllowed')}>
      <Section>
        <Empty
          icon={IconLock}
          title={common('needsRole', { role: common(`role.${role}`) })}
          description={t('askAdmin')}
        >
          <Button component={Link} to="/evals" variant="default">
            {t('toOverview')}
          </Button>
        </Empty>
      </Section>
    </Page>
  );
}
