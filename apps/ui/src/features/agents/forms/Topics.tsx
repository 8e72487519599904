import { ActionIcon, Box, Button, Group, Stack, Text } from '@mantine/core';
import type { Topic } from '@pxchat/contracts';
import { IconPlus, IconTrash } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Section, useCommonText } from '../../../shared';
import { useText } from './texts';
import { TopicDialog } from './TopicDialog';

interface TopicsProps {
  topics: Topic[];
  /** Left out, the topics are only shown. */
  onChange?: (topics: Topic[]) => void;
}

export function Topics({ topics, onChange }: TopicsProps): ReactNode {
  const t = useText();
  const common = useCommonText();
  // One past the end is a new topic.
  const [opened, open] = useState<number>();
  const add = onChange && (
    <Button variant="default" size="xs" leftSection={<IconPlus size={14} />} onClick={() => open(topics.length)}>
      {t('addTopic')}
    </Button>
  );
  return (
    <Section title={t('topics')} description={t('topicsLead')} actions={add}>
      <Stack gap="sm">
        {topics.length === 0 && (
          <Text size="sm" c="dimmed">
            {t('noTopics')}
          </Text>
        )}
        {topics.map(({ name, table, fields, description }, index) => (
          <Group key={index} gap="xs" wrap="nowrap">
            <Box flex={1} miw={0}>
              <Text size="sm" fw={600}>
                {name}
              </Text>
              <Text size="xs" c="dimmed" lineClamp={2}>
                {[table, t('fieldCount', { count: Object.keys(fields).length }), description]
                  .filter(Boolean)
                  .join(' · ')}
              </Text>
            </Box>
            {onChange && (
              <>
                <Button
                  variant="default"
                  size="xs"
                  aria-label={`${common('edit')}: ${name}`}
                  onClick={() => open(index)}
                >
                  {common('edit')}
                </Button>
                <ActionIcon
                  variant="subtle"
                  color="gray"
                  aria-label={t('remove', { name })}
                  onClick={() => onChange(topics.toSpliced(index, 1))}
                >
                  <IconTrash size={16} />
                </ActionIcon>
              </>
            )}
          </Group>
        ))}
      </Stack>
      {opened !== undefined && (
        <TopicDialog
          topic={topics[opened]}
          onClose={() => open(undefined)}
          onApply={(topic) => {
            onChange?.(topics.toSpliced(opened, 1, topic));
            open(undefined);
          }}
        />
      )}
    </Section>
  );
}
