import { Button, VisuallyHidden } from '@mantine/core';
import { IconMapOff, IconPlugConnectedX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Empty } from '../shared';
import { useText } from './texts';

export function NotFound(): ReactNode {
  const t = useText();
  return (
    <Empty icon={IconMapOff} title={t('notFound')} description={t('notFoundLead')}>
      <VisuallyHidden component="h1">{t('notFound')}</VisuallyHidden>
      <Button component={Link} to="/evals">
        {t('toOverview')}
      </Button>
    </Empty>
  );
}

export function Crashed(): ReactNode {
  const t = useText();
  return (
    <Empty icon={IconPlugConnectedX} title={t('crashed')} description={t('crashedLead')}>
      <Button onClick={() => location.reload()}>{t('reload')}</Button>
    </Empty>
  );
}
