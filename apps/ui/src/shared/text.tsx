import { Button, Code } from '@mantine/core';
import type { Message } from '@pxchat/contracts';
import { type ReactNode, useState } from 'react';
import { useSay } from './i18n';
import classes from './shared.module.css';
import { useCommonText } from './texts';

/** More than this would make the page slow to lay out, and nobody reads it unasked. */
export const SHOWN_CHARS = 20_000;

function Folded({ text, className }: { text: string; className: string | undefined }): ReactNode {
  const t = useCommonText();
  const [isWhole, setWhole] = useState(false);
  const isCut = !isWhole && text.length > SHOWN_CHARS;
  return (
    <div className={className}>
      {isCut ? `${text.slice(0, SHOWN_CHARS)}…` : text}
      {isCut && (
        <Button display="block" variant="default" size="xs" mt="xs" onClick={() => setWhole(true)}>
          {t('showAll', { count: text.length })}
        </Button>
      )}
    </div>
  );
}

/** Someone's text exactly as it was written, line breaks included. */
export function PlainText({ children }: { children: string }): ReactNode {
  return <Folded text={children} className={classes.text} />;
}

/** A string as it is, anything else as JSON. */
export function CodeBlock({ value }: { value: unknown }): ReactNode {
  return (
    <Folded
      text={typeof value === 'string' ? value : JSON.stringify(value ?? null, null, 2)}
      className={classes.code}
    />
  );
}

/** A message of the server, with the commands that it names between backticks set as code. */
export function Said({ message }: { message: Message }): ReactNode {
  const parts = useSay()(message).split(/`([^`]+)`/);
  return parts.map((part, index) => (index % 2 === 0 ? part : <Code key={index}>{part}</Code>));
}
