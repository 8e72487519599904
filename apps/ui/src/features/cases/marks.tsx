import { Badge, Group, Text } from '@mantine/core';
import type { Case } from '@pxchat/contracts';
import { IconBan, IconCheck, IconPencil } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { StateBadge, useCommonText, type Look } from '../../shared';

const LOOK: Record<Case['workflowStatus'], Look> = {
  draft: { color: 'yellow', icon: IconPencil },
  active: { color: 'green', icon: IconCheck },
  disabled: { color: 'gray', icon: IconBan },
};
const SHOWN_TAGS = 4;
const EXCERPT_CHARS = 400;

export function WorkflowBadge({ status }: { status: Case['workflowStatus'] }): ReactNode {
  const t = useCommonText();
  return <StateBadge look={LOOK[status]}>{t(`workflow.${status}`)}</StateBadge>;
}

export function TagList({ tags }: { tags: string[] }): ReactNode {
  return (
    <Group gap={4}>
      {tags.slice(0, SHOWN_TAGS).map((tag) => (
        <Badge key={tag} variant="default" fw={500} maw={160}>
          {tag}
        </Badge>
      ))}
      {tags.length > SHOWN_TAGS && (
        <Text size="xs" c="dimmed">
          +{tags.length - SHOWN_TAGS}
        </Text>
      )}
    </Group>
  );
}

/** The start of a text that may be half a megabyte long. */
export function Excerpt({ text, isDimmed }: { text: string | null; isDimmed?: boolean }): ReactNode {
  return (
    <Text
      component="span"
      inherit
      lineClamp={2}
      c={isDimmed ? 'dimmed' : undefined}
      style={{ overflowWrap: 'anywhere' }}
    >
      {text?.slice(0, EXCERPT_CHARS)}
    </Text>
  );
}
