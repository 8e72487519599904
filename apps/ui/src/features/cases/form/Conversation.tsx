import { Button } from '@mantine/core';
import { IconCornerDownRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Loaded, Section, useCan } from '../../../shared';
import { nextTurnPath, scenarioPath } from '../paths';
import { useText } from '../texts';
import { Turns, useTurns } from '../Turns';

interface ConversationProps {
  slug: string;
  scenarioKey: string;
  /** The key of the turn on screen; none while the next turn is being written. */
  current?: string;
}

export function Conversation({ slug, scenarioKey, current }: ConversationProps): ReactNode {
  const t = useText();
  const canEdit = useCan('querier');
  const turns = useTurns(slug, scenarioKey);
  const small = { variant: 'default', size: 'xs' };
  const actions = (
    <>
      <Button {...small} component={Link} to={scenarioPath(slug, scenarioKey)}>
        {t('editScenario')}
      </Button>
      {canEdit && current && (
        <Button
          {...small}
          component={Link}
          to={nextTurnPath(slug, scenarioKey)}
          leftSection={<IconCornerDownRight size={14} />}
        >
          {t('addNextTurn')}
        </Button>
      )}
    </>
  );
  return (
    <Section title={t('conversation')} description={t('inScenario', { key: scenarioKey })} actions={actions}>
      <Loaded query={turns}>{(list) => <Turns slug={slug} turns={list} current={current} />}</Loaded>
    </Section>
  );
}
