import { Anchor, Group, Select, Stack, Text } from '@mantine/core';
import type { Suite } from '@pxchat/contracts';
import { IconPlayerPlay } from '@tabler/icons-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import {
  api,
  ErrorAlert,
  Loaded,
  read,
  RoleButton,
  runPath,
  Section,
  SettingsSummary,
  suitePath,
  useAction,
  useCommonText,
  usePresets,
} from '../../shared';
import { useText } from './texts';

export function QuickStart({ suite: { slug }, lastPreset }: { suite: Suite; lastPreset?: string | null }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const all = usePresets();
  const presets = all.data?.filter(({ suite }) => suite === slug) ?? [];
  const [chosen, choose] = useState(lastPreset);
  const preset = presets.find(({ name }) => name === chosen) ?? presets[0];
  const start = useAction(
    (name: string) => read(api.POST('/api/suites/{slug}/runs', { params: { path: { slug } }, body: { preset: name } })),
    { onSuccess: ({ id }) => void navigate(runPath(id)), inlineError: true },
  );

  // The top bar links here, and the button may not exist yet when the router looks for the address's fragment.
  const buttons = useRef<HTMLDivElement>(null);
  const { hash, key } = useLocation();
  const isLoaded = preset !== undefined;
  useEffect(() => {
    const showingTheRing = { preventScroll: false, focusVisible: true };
    if (hash === '#quick-start') buttons.current?.querySelector('button')?.focus(showingTheRing);
  }, [hash, key, isLoaded]);

  const manage = (
    <Anchor component={Link} to={`/evals/presets?${new URLSearchParams({ suite: slug })}`}>
      {t('toPresets')}
    </Anchor>
  );
  return (
    <Section id="quick-start" title={t('quickStart')} description={t('quickStartLead')} actions={manage}>
      <Loaded query={all}>
        {() =>
          preset ? (
            <Stack>
              <Select
                aria-label={common('preset')}
                allowDeselect={false}
                data={presets.map(({ name }) => name)}
                value={preset.name}
                onChange={(name) => {
                  choose(name);
                  start.reset();
                }}
              />
              <SettingsSummary settings={preset.settings} />
              <ErrorAlert error={start.error} />
              <Group ref={buttons} gap="xs" grow preventGrowOverflow={false}>
                <RoleButton
                  needs="querier"
                  leftSection={<IconPlayerPlay size={16} />}
                  loading={start.isPending}
                  onClick={() => start.mutate(preset.name)}
                >
                  {t('start')}
                </RoleButton>
                <RoleButton
                  needs="querier"
                  variant="default"
                  to={suitePath(slug, `runs/new?${new URLSearchParams({ preset: preset.name })}`)}
                >
                  {t('adjust')}
                </RoleButton>
              </Group>
            </Stack>
          ) : (
            <Text size="sm" c="dimmed">
              {t('noPresets')}
            </Text>
          )
        }
      </Loaded>
    </Section>
  );
}
