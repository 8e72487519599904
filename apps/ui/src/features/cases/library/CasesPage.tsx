import { Button, Group } from '@mantine/core';
import type { Selection, Suite } from '@pxchat/contracts';
import { IconFileImport, IconListDetails, IconMessages, IconPlus } from '@tabler/icons-react';
import { isEqual } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { Empty, ErrorAlert, Loaded, NoMatch, Pager, SearchFilter, Section } from '../../../shared';
import { suitePath, useCan, useUrlState } from '../../../shared';
import { InSuite } from '../../suites/InSuite';
import { SuitePage } from '../../suites/SuitePage';
import { CaseFilters } from '../CaseFilters';
import { filterFrom, paramsOf } from '../filter';
import { useCases } from '../queries';
import { useText } from '../texts';
import { BulkBar } from './BulkBar';
import { CaseTable } from './CaseTable';
import { ExportMenu } from './ExportMenu';

const LIMIT = 50;
const NOTHING: Selection = { by: 'explicit', caseKeys: [], filter: {} };

export function CasesPage(): ReactNode {
  return <InSuite>{(suite) => <Cases suite={suite} />}</InSuite>;
}

function Cases({ suite }: { suite: Suite }): ReactNode {
  const t = useText();
  const canEdit = useCan('querier');
  const link = (to: string, label: string, icon: ReactNode, variant = 'default'): ReactNode => (
    <Button component={Link} to={suitePath(suite.slug, to)} variant={variant} leftSection={icon}>
      {label}
    </Button>
  );
  const additions = canEdit && (
    <>
      {link('import', t('import'), <IconFileImport size={16} />)}
      {link('scenarios/new', t('newScenario'), <IconMessages size={16} />)}
      {link('cases/new', t('newCase'), <IconPlus size={16} />, 'filled')}
    </>
  );
  if (suite.cases === 0) {
    return (
      <SuitePage suite={suite} part="cases">
        <Section>
          <Empty
            icon={IconListDetails}
            title={t('emptyTitle')}
            description={t(canEdit ? 'emptyLead' : 'emptyForViewer')}
          >
            {additions}
          </Empty>
        </Section>
      </SuitePage>
    );
  }
  const actions = (
    <>
      <ExportMenu slug={suite.slug} />
      {additions}
    </>
  );
  return (
    <SuitePage suite={suite} part="cases" actions={actions}>
      <Library slug={suite.slug} />
    </SuitePage>
  );
}

function Library({ slug }: { slug: string }): ReactNode {
  const t = useText();
  const [params, setParams] = useSearchParams();
  const filter = filterFrom(params);
  const cases = useCases(slug, filter, { limit: LIMIT, cursor: useUrlState().cursor });
  const [chosen, choose] = useState(NOTHING);
  // "All that match" was said of one filter, and must not come to mean other cases.
  const selection = chosen.by === 'filter' && !isEqual(chosen.filter, filter) ? NOTHING : chosen;
  const chooseKeys = (caseKeys: string[]): void => choose({ ...NOTHING, caseKeys });
  return (
    <>
      <Group gap="xs" align="flex-start">
        <SearchFilter label={t('search')} flex="2 1 240px" maxLength={1000} />
        <CaseFilters slug={slug} filter={filter} onChange={(next) => setParams(paramsOf(next))} />
      </Group>
      {cases.data && <ErrorAlert error={cases.error} />}
      <Loaded query={cases}>
        {(page) => (
          <>
            <Section flush aria-busy={cases.isPlaceholderData}>
              {page.items.length === 0 ? (
                <NoMatch />
              ) : (
                <CaseTable slug={slug} cases={page.items} selection={selection} onChoose={chooseKeys} />
              )}
              <Pager page={page} limit={LIMIT} />
            </Section>
            <BulkBar
              slug={slug}
              selection={selection}
              matching={page.total}
              onChooseAll={() => choose({ ...NOTHING, by: 'filter', filter })}
              onClear={() => choose(NOTHING)}
            />
          </>
        )}
      </Loaded>
    </>
  );
}
