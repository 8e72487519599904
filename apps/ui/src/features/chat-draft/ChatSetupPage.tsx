import { IconMessageCircleOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Empty, Page, Section } from '../../shared';
import { useText } from './texts';

export function ChatSetupPage(): ReactNode {
  const t = useText();
  return (
    <Page title={t('chat')}>
      <Section>
        <Empty icon={IconMessageCircleOff} title={t('noChat')} description={t('noChatLead')} />
      </Section>
    </Page>
  );
}
