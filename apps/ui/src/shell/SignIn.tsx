import {
  Alert,
  Button,
  Code,
  Container,
  Divider,
  Group,
  Paper,
  PasswordInput,
  Stack,
  Text,
  Title,
} from '@mantine/core';
import { SIGN_IN_ERRORS } from '@pxchat/contracts';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { api, ErrorAlert, read, useAction, usePageTitle, useSay } from '../shared';
import { Brand, LanguageSwitch } from './TopBar';
import { useText } from './texts';

interface SignInProps {
  /** The token of a one-time link, which is tried without asking. */
  linkToken?: string;
  /** The provider opens in another tab, so that this page keeps its unsaved edits. */
  keepsPage?: boolean;
  onSignedIn?: () => void;
}

/** The team's identity provider, if the server has one, and why the last try with it failed. */
function ProviderSignIn({ opensTab }: { opensTab: boolean | undefined }): ReactNode {
  const t = useText();
  const say = useSay();
  const { pathname, search } = useLocation();
  const options = useQuery({ queryKey: ['sign-in'], queryFn: () => read(api.GET('/api/sign-in')) });
  const provider = options.data?.provider;
  if (!provider) return null;
  const [, failure] =
    Object.entries(SIGN_IN_ERRORS).find(([code]) => code === new URLSearchParams(search).get('error')) ?? [];
  const returnTo = pathname === '/evals/sign-in' || opensTab ? '/evals' : pathname + search;
  return (
    <>
      {failure && <Alert color="red">{say(failure)}</Alert>}
      <Button
        component="a"
        href={`${provider.url}?${new URLSearchParams({ returnTo })}`}
        target={opensTab ? '_blank' : undefined}
      >
        {t('signInWith', { name: provider.name })}
      </Button>
      <Divider label={t('or')} color="var(--app-line)" />
    </>
  );
}

export function SignInForm({ linkToken, keepsPage, onSignedIn }: SignInProps): ReactNode {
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
        <ProviderSignIn opensTab={keepsPage} />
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
