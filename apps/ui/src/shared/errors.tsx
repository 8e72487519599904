import { Alert, Button, Center, List, Loader, Text } from '@mantine/core';
import { ApiError } from '@pxchat/client';
import { IconAlertCircle } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isUnreachable } from './api';
import { Said } from './text';
import { useCommonText } from './texts';

/** What went wrong in the reader's language, with each faulty row or field. */
export function ErrorText({ error }: { error: Error }): ReactNode {
  const t = useCommonText();
  if (!(error instanceof ApiError)) return isUnreachable(error) ? t('unreachable') : error.message;
  const { message, problems } = error.body;
  return (
    <>
      <span style={{ whiteSpace: 'pre-line' }}>
        <Said message={message} />
      </span>
      {problems.length > 0 && (
        <List size="sm" mt={4}>
          {problems.map(({ row, path, message }, index) => {
            const place = row === undefined ? path : t('row', { row });
            return (
              <List.Item key={index}>
                {place && (
                  <Text span inherit fw={600}>
                    {place}:{' '}
                  </Text>
                )}
                <Said message={message} />
              </List.Item>
            );
          })}
        </List>
      )}
    </>
  );
}

export function ErrorAlert({ error, onRetry }: { error: Error | null; onRetry?: () => void }): ReactNode {
  const t = useCommonText();
  if (!error) return null;
  return (
    <Alert color="red" icon={<IconAlertCircle />}>
      <ErrorText error={error} />
      {onRetry && (
        <Button display="block" variant="default" size="xs" mt="xs" onClick={onRetry}>
          {t('tryAgain')}
        </Button>
      )}
    </Alert>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** A query's data once there is some. A failed refresh leaves the last data, and any form on it, in place. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <ErrorAlert error={query.error} onRetry={() => void query.refetch()} />;
  return <Loading />;
}

export function Loading(): ReactNode {
  const t = useCommonText();
  return (
    <Center py={48} role="status" aria-busy aria-label={t('loading')}>
      <Loader size="sm" color="gray" />
    </Center>
  );
}
