import { Alert, Anchor, Button, Group, List, Menu, Progress, Stack, Text } from '@mantine/core';
import type { Coverage, Generation, KnowledgeStatus } from '@pxchat/contracts';
import { IconAlertCircle, IconAlertTriangle, IconChevronDown } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import {
  Facts,
  Loaded,
  OUTCOME_LOOK,
  Section,
  StateBadge,
  useAction,
  useCommonText,
  useFormat,
  useSay,
} from '../../shared';
import classes from './data-sources.module.css';
import { sourcesApi, useIndexing, useKnowledge, useTopFolders } from './requests';
import { useText } from './texts';

const GAPS = ['missing', 'stale', 'removed'] as const;
const FOLDERS_OFFERED = 12;

export function Knowledge(): ReactNode {
  const t = useText();
  const knowledge = useKnowledge();
  const indexing = useIndexing();
  const folders = useTopFolders().slice(0, FOLDERS_OFFERED);
  const isRunning = knowledge.data?.generations[0]?.status === 'running';
  const menu = (
    <Menu>
      <Menu.Target>
        <Button
          variant="default"
          size="xs"
          rightSection={<IconChevronDown size={14} />}
          loading={indexing.isPending}
          disabled={isRunning}
        >
          {t('index')}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {['', ...folders].map((folder) => (
          <Menu.Item key={folder} onClick={() => indexing.mutate({ folder })}>
            {folder ? `/sources/${folder}` : t('indexAll')}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
  return (
    <Section title={t('knowledge')} description={t('knowledgeLead')} actions={menu}>
      <Loaded query={knowledge}>{(status) => <State {...status} />}</Loaded>
    </Section>
  );
}

function State({ current, generations: [latest], coverage }: KnowledgeStatus): ReactNode {
  const t = useText();
  const say = useSay();
  return (
    <Stack>
      {latest?.status === 'running' && <Running {...latest} />}
      {latest?.error && (
        <Alert color="red" icon={<IconAlertCircle />} title={t('indexingFailed')}>
          {say(latest.error)}
        </Alert>
      )}
      <CoverageBar {...coverage} unusedModel={current && coverage.unusedModel} />
      {current && <Current generation={current} hasDefaultModel={coverage.unusedModel !== null} />}
    </Stack>
  );
}

function Running({ id, progress: { step, done, total } }: Generation): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const cancel = useAction(() =>
    sourcesApi().POST('/api/data-sources/knowledge/generations/{id}/cancel', { params: { path: { id } } }),
  );
  const label = t(`step.${step}`);
  return (
    <Stack gap={6} p="sm" bg="var(--app-inset)" bdrs={6}>
      <Group justify="space-between" gap="xs">
        <Text size="sm" role="status">
          {label}
          {total > 0 && ` ${format.number(done)} / ${format.number(total)}`}
        </Text>
        <Button variant="default" size="compact-xs" loading={cancel.isPending} onClick={() => cancel.mutate()}>
          {common('cancel')}
        </Button>
      </Group>
      <Progress aria-label={label} value={Math.max(3, (100 * done) / (total || 1))} animated />
    </Stack>
  );
}

function CoverageBar(coverage: Coverage): ReactNode {
  const t = useText();
  const { files, covered, unusedModel } = coverage;
  const gaps = GAPS.filter((gap) => coverage[gap].count > 0);
  const isUpToDate = gaps.length === 0 && !unusedModel;
  const look = isUpToDate ? OUTCOME_LOOK.pass : { color: 'yellow', icon: IconAlertTriangle };
  return (
    <Stack gap={8}>
      <Group justify="space-between" gap="xs">
        <Text fw={600}>{t('covered', { covered, files })}</Text>
        <StateBadge look={look}>{t(isUpToDate ? 'upToDate' : 'behind')}</StateBadge>
      </Group>
      <Progress aria-label={t('coverage')} color="green" value={(100 * covered) / (files || 1)} />
      {gaps.map((gap) => {
        const { count, paths } = coverage[gap];
        return (
          <details key={gap} className={classes.gap}>
            <summary>{t(gap, { count })}</summary>
            <List size="xs" c="dimmed" mt={4} className={classes.path}>
              {paths.map((path) => (
                <List.Item key={path}>{path}</List.Item>
              ))}
              {count > paths.length && <List.Item>{t('andMore', { count: count - paths.length })}</List.Item>}
            </List>
          </details>
        );
      })}
      {unusedModel && <Text size="sm">{t('unusedModel', { name: unusedModel })}</Text>}
    </Stack>
  );
}

function Current({ generation, hasDefaultModel }: { generation: Generation; hasDefaultModel: boolean }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { embeddingModel, passages, finishedAt } = generation;
  const keywordsAlone = (
    <Group gap="0 12px">
      {t('keywordsAlone')}
      {!hasDefaultModel && (
        <Anchor component={Link} to="/internals/models">
          {t('chooseModel')}
        </Anchor>
      )}
    </Group>
  );
  return (
    <Facts
      items={[
        [t('indexedAt'), finishedAt && format.dateTime(finishedAt)],
        [t('passages'), format.number(passages)],
        [t('method'), embeddingModel ? t('keywordsAnd', { name: embeddingModel.name }) : keywordsAlone],
      ]}
    />
  );
}
