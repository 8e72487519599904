import { Button } from '@mantine/core';
import type { Suite } from '@pxchat/contracts';
import { IconBookmarks, IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, Empty, Loaded, Page, read, Section, SuiteSelect, useCan, useCurrentSuite } from '../../shared';
import { usePresets, useSuites } from '../../shared';
import { presetPath } from './paths';
import { PresetCard } from './PresetCard';
import { useText } from './texts';

/** A schedule fires without anyone on this page doing anything. */
const REFRESH_MS = 30_000;

export function PresetsPage(): ReactNode {
  const t = useText();
  const suites = useSuites();
  const { suite } = useCurrentSuite();
  const actions = suite && (
    <>
      <SuiteSelect slug={suite.slug} />
      <NewPresetButton slug={suite.slug} />
    </>
  );
  return (
    <Page title={t('title')} description={t('lead')} actions={actions}>
      <Loaded query={suites}>
        {() =>
          suite ? (
            <Presets suite={suite} />
          ) : (
            <Section>
              <Empty icon={IconBookmarks} title={t('noSuiteTitle')} description={t('noSuiteLead')}>
                <Button component={Link} to="/evals/suites">
                  {t('toSuites')}
                </Button>
              </Empty>
            </Section>
          )
        }
      </Loaded>
    </Page>
  );
}

function NewPresetButton({ slug }: { slug: string }): ReactNode {
  const t = useText();
  return (
    useCan('querier') && (
      <Button component={Link} to={presetPath(slug)} leftSection={<IconPlus size={16} />}>
        {t('newPreset')}
      </Button>
    )
  );
}

function Presets({ suite: { slug } }: { suite: Suite }): ReactNode {
  const t = useText();
  const presets = usePresets();
  const schedules = useQuery({
    queryKey: ['schedules', slug],
    queryFn: () => read(api.GET('/api/schedules', { params: { query: { suite: slug } } })),
    refetchInterval: REFRESH_MS,
  });
  return (
    <Loaded query={presets}>
      {(all) => {
        const own = all.filter(({ suite }) => suite === slug);
        if (own.length === 0) {
          return (
            <Section>
              <Empty icon={IconBookmarks} title={t('emptyTitle')} description={t('emptyLead')} />
            </Section>
          );
        }
        return (
          <Loaded query={schedules}>
            {(list) =>
              own.map((preset) => (
                <PresetCard
                  key={preset.id}
                  preset={preset}
                  schedules={list.filter((one) => one.preset === preset.name)}
                />
              ))
            }
          </Loaded>
        );
      }}
    </Loaded>
  );
}
