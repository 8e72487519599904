import { Alert, SimpleGrid, Switch, Text } from '@mantine/core';
import type { ResultDetail } from '@pxchat/contracts';
import { IconAlertTriangle } from '@tabler/icons-react';
import { Fragment, useState, type ReactNode } from 'react';
import { PlainText } from '../../../shared';
import { Markdown } from '../../../shared/Markdown';
import { Block, Fold } from './Block';
import { useText } from './texts';

function Answer({ result: { turn, outcome } }: { result: ResultDetail }): ReactNode {
  const t = useText();
  const [isSource, setSource] = useState(false);
  if (turn?.failure) {
    return (
      <Alert color="orange" icon={<IconAlertTriangle />} title={t('noAnswer')} miw={0}>
        <PlainText>{turn.failure.message}</PlainText>
      </Alert>
    );
  }
  if (typeof turn?.answer !== 'string') {
    return (
      <Text size="sm" c="dimmed">
        {t(outcome === 'cancelled' ? 'notAsked' : 'notYet')}
      </Text>
    );
  }
  const toggle = (
    <Switch
      size="xs"
      label={t('source')}
      labelPosition="left"
      checked={isSource}
      onChange={() => setSource(!isSource)}
    />
  );
  return (
    <Block label={t('answer')} look="framed" aside={toggle}>
      {isSource ? <PlainText>{turn.answer}</PlainText> : <Markdown>{turn.answer}</Markdown>}
    </Block>
  );
}

/** What was asked and answered, beside what the grader was told to look for. */
export function Conversation({ result }: { result: ResultDetail }): ReactNode {
  const t = useText();
  const { history, case: asked } = result;
  const question = (text: string): ReactNode => (
    <Block label={t('question')} look="asked">
      <PlainText>{text}</PlainText>
    </Block>
  );
  const guide = (label: string, text: string | null): ReactNode =>
    text && (
      <Block label={label} look="framed">
        <PlainText>{text}</PlainText>
      </Block>
    );
  return (
    <>
      {history.length > 0 && (
        <Fold label={t('earlier', { count: history.length })} open={history.length === 1}>
          {history.map(({ prompt, answer }, index) => (
            <Fragment key={index}>
              {question(prompt)}
              <Block label={t('answer')} look="framed">
                <Markdown>{answer ?? '–'}</Markdown>
              </Block>
            </Fragment>
          ))}
        </Fold>
      )}
      {question(asked.prompt)}
      <SimpleGrid cols={{ base: 1, sm: asked.expected ? 2 : 1 }}>
        <Answer result={result} />
        {guide(t('expected'), asked.expected)}
      </SimpleGrid>
      {guide(t('notes'), asked.notes)}
      {guide(t('target'), asked.scenarioTarget)}
    </>
  );
}
