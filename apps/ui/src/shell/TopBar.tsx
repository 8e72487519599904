import {
  ActionIcon,
  Burger,
  Button,
  Container,
  Divider,
  Drawer,
  Group,
  Menu,
  NavLink,
  Text,
  UnstyledButton,
  useMantineColorScheme,
} from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import {
  IconBolt,
  IconChevronDown,
  IconLanguageHiragana,
  IconLogout,
  IconMessageCircle,
  IconUserCircle,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, useAction, useCommonText, useIdentity, useLanguage } from '../shared';
import { setLanguage } from '../shared/i18n';
import logo from './logo.svg';
import { useNavigation, type Destination } from './navigation';
import classes from './shell.module.css';
import { useText } from './texts';

const CHAT = '/chat';
const QUICK_START = '/evals#quick-start';

export function Brand(): ReactNode {
  return (
    <Link to="/evals" className={classes.brand}>
      <img src={logo} alt="" width={24} height={24} />
      <span>
        PXChat <b>Evals</b>
      </span>
    </Link>
  );
}

export function LanguageSwitch(): ReactNode {
  const other = useLanguage() === 'ja' ? 'en' : 'ja';
  return (
    <Button
      variant="subtle"
      color="gray"
      size="compact-sm"
      fw={500}
      lang={other}
      leftSection={<IconLanguageHiragana size={16} />}
      onClick={() => setLanguage(other)}
    >
      {other === 'ja' ? '日本語' : 'English'}
    </Button>
  );
}

function AccountMenu(): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { name, role } = useIdentity();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  // A full load drops everything that this person's session had cached.
  const signOut = useAction(async () => {
    await api.DELETE('/api/session');
    location.assign('/evals/sign-in');
  });
  return (
    <Menu width={220}>
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" size="lg" aria-label={t('account')}>
          <IconUserCircle size={22} stroke={1.6} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>
          <Text size="sm" fw={600} c="var(--mantine-color-text)" truncate>
            {name}
          </Text>
          {common(`role.${role}`)}
        </Menu.Label>
        <Menu.Divider />
        <Menu.Label>{t('appearance')}</Menu.Label>
        <Menu.RadioGroup value={colorScheme} onChange={(scheme) => setColorScheme(scheme as typeof colorScheme)}>
          {(['auto', 'light', 'dark'] as const).map((scheme) => (
            <Menu.RadioItem key={scheme} value={scheme}>
              {t(`scheme.${scheme}`)}
            </Menu.RadioItem>
          ))}
        </Menu.RadioGroup>
        <Menu.Divider />
        <Menu.Item leftSection={<IconLogout size={16} />} onClick={() => signOut.mutate()}>
          {t('signOut')}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

function Tab({ label, to, isCurrent }: Destination): ReactNode {
  return (
    <Link to={to} className={classes.tab} data-current={isCurrent} aria-current={isCurrent && 'page'}>
      {label}
    </Link>
  );
}

function NarrowNavigation(): ReactNode {
  const t = useText();
  const { work, settings, help } = useNavigation();
  const [opened, { toggle, close }] = useDisclosure();
  const link = ({ label, to, isCurrent }: Destination): ReactNode => (
    <NavLink key={label} component={Link} to={to} label={label} active={isCurrent} onClick={close} />
  );
  return (
    <>
      <Burger hiddenFrom="lg" size="sm" opened={opened} onClick={toggle} aria-label={t('menu')} />
      <Drawer opened={opened} onClose={close} size={300} title={t('menu')}>
        <nav aria-label={t('navigation')}>
          {[...work, help, { label: t('quickStart'), to: QUICK_START, isCurrent: false }].map(link)}
          <NavLink href={CHAT} label={t('chat')} />
          <Divider my="xs" label={t('settings')} labelPosition="left" />
          {settings.map(link)}
        </nav>
      </Drawer>
    </>
  );
}

export function TopBar(): ReactNode {
  const t = useText();
  const { work, settings, help } = useNavigation();
  const quiet = { variant: 'subtle', color: 'gray', size: 'compact-sm', fw: 500, visibleFrom: 'lg' } as const;
  return (
    <header className={classes.bar}>
      <Container size={1360} px={{ base: 'md', sm: 'xl' }} className={classes.barContent}>
        <Brand />
        <Group component="nav" aria-label={t('navigation')} visibleFrom="lg" gap={0} h="100%" wrap="nowrap">
          {work.map((destination) => (
            <Tab key={destination.label} {...destination} />
          ))}
          <Menu position="bottom-start" offset={-6} width={200}>
            <Menu.Target>
              <UnstyledButton className={classes.tab} data-current={settings.some(({ isCurrent }) => isCurrent)}>
                {t('settings')}
                <IconChevronDown size={14} />
              </UnstyledButton>
            </Menu.Target>
            <Menu.Dropdown>
              {settings.map(({ label, to }) => (
                <Menu.Item key={to} component={Link} to={to}>
                  {label}
                </Menu.Item>
              ))}
            </Menu.Dropdown>
          </Menu>
          <Tab {...help} />
        </Group>
        <Group gap={4} ml="auto" wrap="nowrap">
          <Button {...quiet} component={Link} to={QUICK_START} leftSection={<IconBolt size={16} />}>
            {t('quickStart')}
          </Button>
          <Button {...quiet} component="a" href={CHAT} target="_blank" leftSection={<IconMessageCircle size={16} />}>
            {t('chat')}
          </Button>
          <LanguageSwitch />
          <AccountMenu />
          <NarrowNavigation />
        </Group>
      </Container>
    </header>
  );
}
