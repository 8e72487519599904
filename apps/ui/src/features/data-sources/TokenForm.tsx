import { Button, PasswordInput, Stack } from '@mantine/core';
import { ApiError } from '@pxchat/client';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ErrorAlert, Section } from '../../shared';
import { Form } from '../../shared/form';
import { adminToken, sourcesApi } from './requests';
import { useText } from './texts';

/** The way in for someone who is not an admin. A token is kept only once the server has accepted it. */
export function TokenForm({ onKept }: { onKept: () => void }): ReactNode {
  const t = useText();
  const [token, setToken] = useState('');
  const check = useMutation({
    // A header holds nothing but ASCII, so anything else cannot be the token.
    mutationFn: () => sourcesApi(token.trim().replace(/[^!-~]/g, '?')).GET('/api/data-sources'),
    onSuccess: () => {
      adminToken.keep(token.trim());
      onKept();
    },
  });
  const isWrong = check.error instanceof ApiError && check.error.body.status < 500;
  return (
    <Section title={t('tokenTitle')} description={t('tokenLead')} maw={560}>
      <Form onSubmit={check.mutate}>
        <Stack align="flex-start">
          <PasswordInput
            w="100%"
            label={t('token')}
            value={token}
            onChange={(event) => setToken(event.currentTarget.value)}
            error={isWrong && t('tokenWrong')}
            autoComplete="off"
            required
            withAsterisk={false}
          />
          {!isWrong && <ErrorAlert error={check.error} />}
          <Button type="submit" loading={check.isPending}>
            {t('useToken')}
          </Button>
        </Stack>
      </Form>
    </Section>
  );
}
