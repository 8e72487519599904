import { TagsInput, type TagsInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { SHOWN_OPTIONS } from './CaseFilters';
import { useText } from './texts';

/** A list of names, with suggestions. A comma is typed as text, since an imported name may hold one. */
export function TagsField(props: TagsInputProps): ReactNode {
  const t = useText();
  return (
    <TagsInput
      limit={SHOWN_OPTIONS}
      splitChars={['\n']}
      placeholder={props.readOnly ? undefined : t('tagsPlaceholder')}
      {...props}
    />
  );
}
