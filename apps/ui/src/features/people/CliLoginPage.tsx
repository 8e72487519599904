import { Button, Code, Container, Group, Stack, Text } from '@mantine/core';
import { CliLoginAddress } from '@pxchat/contracts';
import { IconTerminal2 } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { api, Empty, Facts, Page, read, Section, useAction, useCommonText, useIdentity } from '../../shared';
import { useText } from './texts';

/** Where `pxeval config login` sends the browser. The answer can only go to a port of the person's own computer. */
export function CliLoginPage(): ReactNode {
  const t = useText();
  const [query] = useSearchParams();
  const login = CliLoginAddress.safeParse(Object.fromEntries(query)).data;
  return (
    <Container size={560} px={0} pt="xl">
      <Page title={t('loginTitle')}>
        <Section>
          {login ? (
            <Consent {...login} />
          ) : (
            <Empty icon={IconTerminal2} title={t('badLogin')} description={t('badLoginLead')} />
          )}
        </Section>
      </Page>
    </Container>
  );
}

function Consent({ port, state, ...body }: CliLoginAddress): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { name, role } = useIdentity();
  const answer = (result: Record<string, string>): void =>
    location.replace(`http://127.0.0.1:${port}/callback?${new URLSearchParams({ ...result, state }).toString()}`);
  const allow = useAction(() => read(api.POST('/api/cli-logins', { body })), { onSuccess: answer });
  return (
    <Stack>
      <Text size="sm">{t('loginLead')}</Text>
      <Code block>pxeval config login</Code>
      <Facts
        items={[
          [t('keyName'), body.name],
          [t('person'), name],
          [t('role'), common(`role.${role}`)],
        ]}
      />
      <Group gap="xs" justify="flex-end">
        <Button variant="default" onClick={() => answer({ error: 'access_denied' })}>
          {t('deny')}
        </Button>
        <Button loading={allow.isPending} onClick={() => allow.mutate()}>
          {t('allow')}
        </Button>
      </Group>
    </Stack>
  );
}
