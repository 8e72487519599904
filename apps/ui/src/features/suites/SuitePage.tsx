import { ActionIcon, Menu } from '@mantine/core';
import type { Suite } from '@pxchat/contracts';
import { IconSelector } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, NavLink } from 'react-router';
import { Page, suitePath, TabBar, useSuites } from '../../shared';
import { useText } from './texts';

const PARTS = ['cases', 'scenarios', 'settings'] as const;

/** Leads to the same page of another suite. */
export function SuiteSwitcher({ to }: { to: (slug: string) => string }): ReactNode {
  const t = useText();
  const { data: suites = [] } = useSuites();
  return (
    <Menu position="bottom-start">
      <Menu.Target>
        <ActionIcon variant="default" aria-label={t('switchSuite')}>
          <IconSelector size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown mah={420} maw={340} style={{ overflowY: 'auto' }}>
        {suites.map(({ slug, name }) => (
          <Menu.Item key={slug} component={Link} to={to(slug)}>
            {name}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item component={Link} to="/evals/suites">
          {t('allSuites')}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

interface SuitePageProps {
  suite: Suite;
  part: (typeof PARTS)[number];
  actions?: ReactNode;
  children: ReactNode;
}

/** One of a suite's own pages, under the tabs that lead to the others. */
export function SuitePage({ suite, part, actions, children }: SuitePageProps): ReactNode {
  const t = useText();
  return (
    <Page
      title={suite.name}
      description={suite.description}
      parents={[{ label: t('title'), to: '/evals/suites' }]}
      badges={<SuiteSwitcher to={(slug) => suitePath(slug, part)} />}
      actions={actions}
    >
      <TabBar label={suite.name}>
        {PARTS.map((name) => (
          <NavLink key={name} to={suitePath(suite.slug, name)}>
            {t(name)}
          </NavLink>
        ))}
      </TabBar>
      {children}
    </Page>
  );
}

/** The pages above one that lies within a suite. */
export function useSuiteParents(suite: Suite, part: 'cases' | 'scenarios' = 'cases'): { label: string; to: string }[] {
  const t = useText();
  return [
    { label: t('title'), to: '/evals/suites' },
    { label: suite.name, to: suitePath(suite.slug, part) },
  ];
}
