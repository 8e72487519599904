import type { ComboboxItem } from '@mantine/core';
import type { Case } from '@pxchat/contracts';
import { useCommonText } from '../../../shared';
import { useText } from '../texts';

/** `same` stands for `null`, which a list of choices cannot hold. */
export function useAnswerLanguages(): ComboboxItem<NonNullable<Case['answerLanguage']> | 'same'>[] {
  const t = useText();
  const common = useCommonText();
  return [
    { value: 'same', label: t('answerLanguage.same') },
    { value: 'ja', label: common('lang.ja') },
    { value: 'en', label: common('lang.en') },
    { value: 'any', label: t('answerLanguage.any') },
  ];
}
