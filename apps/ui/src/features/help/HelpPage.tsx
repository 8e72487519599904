import { Anchor, SimpleGrid, Stack, Text, Timeline, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Page, Section, useSay } from '../../shared';
import { GLOSSARY } from './glossary';
import { LOOP, READING, TROUBLESHOOTING, WRITING, type Entry } from './guide';
import classes from './help.module.css';
import { useText } from './texts';

const PARTS = ['loop', 'writing', 'reading', 'troubleshooting', 'glossary'] as const;
const ENTRIES = { writing: WRITING, reading: READING, troubleshooting: TROUBLESHOOTING, glossary: GLOSSARY };

function Note({ entry: { title, body } }: { entry: Entry }): ReactNode {
  const say = useSay();
  return (
    <div>
      <Title order={3}>{say(title)}</Title>
      <Text size="sm" c="dimmed" lh={1.65} mt={2}>
        {say(body)}
      </Text>
    </div>
  );
}

export function HelpPage(): ReactNode {
  const t = useText();
  return (
    <Page title={t('title')} description={t('lead')}>
      <div className={classes.guide}>
        <nav aria-label={t('contents')}>
          {PARTS.map((part) => (
            <Anchor key={part} component={Link} to={{ hash: part }}>
              {t(part)}
            </Anchor>
          ))}
        </nav>
        <Stack>
          {PARTS.map((part) => (
            <Section key={part} id={part} title={t(part)} p={{ sm: 'xs' }}>
              {part === 'loop' ? (
                <Timeline active={LOOP.length} bulletSize={24} lineWidth={1}>
                  {LOOP.map((entry, index) => (
                    <Timeline.Item key={index} bullet={<span className={classes.step}>{index + 1}</span>}>
                      <Note entry={entry} />
                    </Timeline.Item>
                  ))}
                </Timeline>
              ) : (
                <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl" verticalSpacing="lg">
                  {ENTRIES[part].map((entry) => (
                    <Note key={entry.title.en} entry={entry} />
                  ))}
                </SimpleGrid>
              )}
            </Section>
          ))}
        </Stack>
      </div>
    </Page>
  );
}
