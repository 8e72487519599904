import { Container, Group, Loader, MantineThemeProvider, Modal, Stack, Text } from '@mantine/core';
import { ModalsProvider } from '@mantine/modals';
import { Notifications } from '@mantine/notifications';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import { Outlet, ScrollRestoration } from 'react-router';
import { Loaded, useCommonText } from '../shared';
import { isUnauthenticated, useConnectionLost } from '../shared/api';
import { identityQuery } from '../shared/access';
import classes from './shell.module.css';
import { SignInForm, SignInScreen } from './SignIn';
import { useText } from './texts';
import { TopBar } from './TopBar';

/** What every screen needs, signed in or not. Dialogs sit inside the router so that they can hold links. */
export function Root(): ReactNode {
  const t = useText();
  const close = useCommonText()('close');
  const isLost = useConnectionLost();
  const named = useMemo(() => ({ components: { CloseButton: { defaultProps: { 'aria-label': close } } } }), [close]);
  return (
    <MantineThemeProvider theme={named}>
      <ModalsProvider>
        {/* On the right they would cover a form’s save button. */}
        <Notifications position="bottom-left" limit={3} />
        <Outlet />
        {isLost && (
          <Group role="status" gap="xs" wrap="nowrap" className={classes.connection}>
            <Loader size={14} color="currentColor" />
            {t('reconnecting')}
          </Group>
        )}
        <ScrollRestoration getKey={({ pathname }) => pathname} />
      </ModalsProvider>
    </MantineThemeProvider>
  );
}

/** Signing in happens in place, so the address, and any unsaved edit, outlives it. */
export function Workspace(): ReactNode {
  const t = useText();
  const identity = useQuery(identityQuery);
  const isSignedOut = isUnauthenticated(identity.failureReason);
  if (isSignedOut && !identity.data) return <SignInScreen />;
  return (
    <Loaded query={identity}>
      {() => (
        <>
          <a href="#content" className={classes.skip}>
            {t('skip')}
          </a>
          <TopBar />
          <Container component="main" id="content" size={1360} px={{ base: 'md', sm: 'xl' }} pt="lg" pb={64}>
            <Outlet />
          </Container>
          <Modal
            opened={isSignedOut}
            onClose={() => undefined}
            withCloseButton={false}
            title={t('sessionEnded')}
            zIndex={300}
          >
            <Stack>
              <Text size="sm">{t('sessionEndedLead')}</Text>
              <SignInForm keepsPage />
            </Stack>
          </Modal>
        </>
      )}
    </Loaded>
  );
}
