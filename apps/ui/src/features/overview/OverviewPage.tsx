import type { Suite } from '@pxchat/contracts';
import { IconPlus, IconTableImport } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import {
  api,
  Empty,
  Loaded,
  Page,
  read,
  RoleButton,
  Section,
  suitePath,
  SuiteSelect,
  useCurrentSuite,
  useSuites,
} from '../../shared';
import { FirstRun } from '../first-run/FirstRun';
import { isActive } from '../runs/queries';
import { Coverage } from './Coverage';
import { LatestRun } from './LatestRun';
import classes from './overview.module.css';
import { QuickStart } from './QuickStart';
import { Readiness } from './Readiness';
import { useText } from './texts';
import { Trend } from './Trend';

function SuiteOverview({ suite }: { suite: Suite }): ReactNode {
  const query = { suite: suite.slug, limit: 1 };
  const runs = useQuery({
    queryKey: ['runs', query],
    queryFn: () => read(api.GET('/api/runs', { params: { query } })),
    refetchInterval: ({ state }) => (state.data?.items.some(isActive) ? 2000 : 15_000),
  });
  return (
    <Loaded query={runs}>
      {({ items: [latest] }) => (
        <div className={classes.columns}>
          <div>
            <LatestRun run={latest} />
            {/* A run that ends adds a point. */}
            <Trend key={latest?.finishedAt} suite={suite} />
            <Coverage suite={suite} />
          </div>
          <div>
            <QuickStart suite={suite} lastPreset={latest?.preset} />
            <Readiness />
          </div>
        </div>
      )}
    </Loaded>
  );
}

function NoSuite(): ReactNode {
  const t = useText();
  return (
    <div className={classes.columns}>
      <Section id="quick-start">
        <Empty icon={IconTableImport} title={t('noSuite')} description={t('noSuiteLead')}>
          <RoleButton needs="querier" to="/evals/import">
            {t('import')}
          </RoleButton>
          <RoleButton needs="querier" to="/evals/suites" variant="default">
            {t('makeSuite')}
          </RoleButton>
        </Empty>
      </Section>
      <Readiness />
    </div>
  );
}

export function OverviewPage(): ReactNode {
  const t = useText();
  const suites = useSuites();
  const { suite } = useCurrentSuite();
  const actions = suite && (
    <>
      <SuiteSelect slug={suite.slug} />
      <RoleButton needs="querier" to={suitePath(suite.slug, 'runs/new')} leftSection={<IconPlus size={16} />}>
        {t('newRun')}
      </RoleButton>
    </>
  );
  return (
    <Page title={t('title')} description={suite?.description} actions={actions}>
      <FirstRun />
      <Loaded query={suites}>{() => (suite ? <SuiteOverview key={suite.slug} suite={suite} /> : <NoSuite />)}</Loaded>
    </Page>
  );
}
