import { Text } from '@mantine/core';
import type { Run } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { Loaded, Section } from '../../../shared';
import { useResults } from '../queries';
import { ResultDrawer } from '../result/ResultDrawer';
import { ResultTable } from '../results/ResultTable';
import { useText } from './texts';

/** Statistics come when a run stops. Until then, what goes wrong is what a watcher wants to see. */
export function LiveResults({ run }: { run: Run }): ReactNode {
  const t = useText();
  const results = useResults(run.id, { queue: 'exceptions', limit: 10 });
  return (
    <Section title={t('latest')} description={t('gateOpen')} flush>
      <Loaded query={results}>
        {({ items }) => (
          <>
            {items.length > 0 ? (
              <ResultTable run={run} results={items} />
            ) : (
              <Text size="sm" c="dimmed" px="md" pb="md">
                {t('noExceptions')}
              </Text>
            )}
            <ResultDrawer run={run} ids={items.map(({ id }) => id)} />
          </>
        )}
      </Loaded>
    </Section>
  );
}
