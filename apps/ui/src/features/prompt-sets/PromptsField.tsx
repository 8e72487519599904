import { Textarea } from '@mantine/core';
import { NewPrompts, PROMPT_LIMITS } from '@pxchat/contracts';
import { useMemo, useState, type ReactNode } from 'react';
import { readPasted } from './pasted';
import { useText } from './texts';

interface PromptsField {
  field: ReactNode;
  isDirty: boolean;
  /** The prompts, or `undefined` after marking the field. */
  parse(): NewPrompts['prompts'] | undefined;
}

/** A box to type or paste many prompts into. */
export function usePromptsField({ isRequired }: { isRequired: boolean }): PromptsField {
  const t = useText();
  const [text, setText] = useState('');
  const [error, setError] = useState<string>();
  const pasted = useMemo(() => readPasted(text), [text]);
  const expected = pasted.filter(({ expectation }) => expectation !== null).length;
  return {
    isDirty: text !== '',
    field: (
      <Textarea
        label={t('prompts')}
        description={pasted.length > 0 ? t('pasted', { count: pasted.length, expected }) : t('pasteHint')}
        placeholder={t('pasteExample')}
        rows={8}
        data-autofocus={isRequired || undefined}
        value={text}
        error={error}
        onChange={({ currentTarget }) => {
          setText(currentTarget.value);
          setError(undefined);
        }}
      />
    ),
    parse() {
      const bad = pasted.find((one) => one.hasMoreCells || !NewPrompts.shape.prompts.element.safeParse(one).success);
      if (bad) setError(t('badRow', { row: bad.row, limit: PROMPT_LIMITS.textChars }));
      else if (isRequired && pasted.length === 0) setError(t('needsPrompt'));
      else return pasted.map(({ prompt_text, expectation }) => ({ prompt_text, expectation }));
      return undefined;
    },
  };
}
