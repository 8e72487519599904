import { SimpleGrid } from '@mantine/core';
import { diffArrays } from 'diff';
import { type ReactNode, useMemo } from 'react';
import classes from './shared.module.css';
import { PlainText, SHOWN_CHARS } from './text';

/** Past this many edits the texts have little in common, and marking them would take long and tell nothing. */
const MAX_EDITS = 1500;

// Japanese has no spaces to split on; the segmenter finds the words of both languages.
const segmenter = new Intl.Segmenter('ja', { granularity: 'word' });

function words(text: string): string[] {
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

interface TextDiffProps {
  before: string;
  after: string;
  beforeHeader: ReactNode;
  afterHeader: ReactNode;
  afterFooter?: ReactNode;
}

/** Two texts side by side: what went is struck out on the left, what came is underlined on the right. */
export function TextDiff({ before, after, beforeHeader, afterHeader, afterFooter }: TextDiffProps): ReactNode {
  const changes = useMemo(
    () =>
      Math.max(before.length, after.length) > SHOWN_CHARS
        ? undefined
        : diffArrays(words(before), words(after), { maxEditLength: MAX_EDITS }),
    [before, after],
  );
  const side = (text: string, own: 'removed' | 'added', Mark: 'del' | 'ins'): ReactNode =>
    changes ? (
      <div className={classes.text}>
        {changes.map((change, index) =>
          change[own] ? (
            <Mark key={index} className={classes[own]}>
              {change.value.join('')}
            </Mark>
          ) : (
            !change.added && !change.removed && change.value.join('')
          ),
        )}
      </div>
    ) : (
      <PlainText>{text}</PlainText>
    );
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
      <div>
        {beforeHeader}
        {side(before, 'removed', 'del')}
      </div>
      <div>
        {afterHeader}
        {side(after, 'added', 'ins')}
        {afterFooter}
      </div>
    </SimpleGrid>
  );
}
