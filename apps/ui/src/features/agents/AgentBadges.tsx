import { Badge } from '@mantine/core';
import { OFFLINE, type Agent } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { OfflineBadge, useCommonText } from '../../shared';
import { useText } from './texts';

export function AgentBadges({ agent }: { agent: Agent }): ReactNode {
  const t = useText();
  const common = useCommonText();
  return (
    <>
      {agent.isDefault && <Badge miw="max-content">{common('default')}</Badge>}
      {agent.kind !== 'pi' && (
        <Badge color="violet" miw="max-content">
          {t('external')}
        </Badge>
      )}
      {agent.model === OFFLINE && <OfflineBadge />}
    </>
  );
}
