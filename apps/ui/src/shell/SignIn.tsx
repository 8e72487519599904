import { Button, Code, Container, Divider, Group, Paper, PasswordInput, Stack, Text, Title } from '@mantine/core';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { api, ErrorAlert, useAction, usePageTitle } from '../shared';
import { Brand, LanguageSwitch } from './TopBar';
import { useText } from './texts';

interface SignInProps {
  /** The token of a one-time link, which is tried without asking. */
  linkToken?: string;
  onSignedIn?: () => void;
}

export function SignInForm({ linkToken, onSignedIn }: SignInProps): ReactNode {
  const t = useText();
  const [key, setKey] = useState('');
  const signIn = useAction((token: string) => api.POST('/api/session', { body: { token } }), {
    onSuccess: onSignedIn,
    inlineError: true,
  });

  // A link works once, so it must not be spent again when the effect repeats.
  const spent = useRef<string>(undefined);
  const spend = useEffectEvent((token: string) => {
    if (spent.current !== token) signIn.mutate(token);
    spent.current = token;
  });
  useEffect(() => {
    if (linkToken) spend(linkToken);
  }, [linkToken]);

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        signIn.mutate(key.trim());
      }}
    >
      <Stack>
        <ErrorAlert error={signIn.error} />
        <PasswordInput
          label={t('apiKey')}
          value={key}
          onChange={(event) => setKey(event.currentTarget.value)}
          autoComplete="current-password"
          required
          withAsterisk={false}
        />
        <Button type="submit" loading={signIn.isPending}>
          {t('signIn')}
        </Button>
      </Stack>
    </form>
  );
}

export function SignInScreen(props: SignInProps): ReactNode {
  const t = useText();
  usePageTitle(t('signIn'));
  return (
    <Container component="main" size={460} pt="12vh" pb="xl">
      <Group justify="space-between" mb="lg">
        <Brand />
        <LanguageSwitch />
      </Group>
      <Paper withBorder p="xl">
        <Title order={1}>{t('signIn')}</Title>
        <Text size="sm" c="dimmed" mt={4} mb="lg">
          {t('signInLead')}
        </Text>
        <SignInForm {...props} />
        <Divider my="lg" color="var(--app-line)" />
        <Stack gap="xs">
          <Title order={2} size="h3">
            {t('howToSignIn')}
          </Title>
          <Text size="sm" c="dimmed">
            {t('howToLink')}
          </Text>
          <Code block>pxeval serve</Code>
          <Text size="sm" c="dimmed">
            {t('howToKey')}
          </Text>
          <Code block>pxeval keys create NAME --role querier</Code>
        </Stack>
      </Paper>
    </Container>
  );
}

export function SignInPage(): ReactNode {
  const navigate = useNavigate();
  const { hash } = useLocation();
  return <SignInScreen linkToken={hash.slice(1)} onSignedIn={() => void navigate('/evals', { replace: true })} />;
}
