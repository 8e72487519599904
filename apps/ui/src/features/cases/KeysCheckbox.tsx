import { Checkbox } from '@mantine/core';
import { difference, union } from 'es-toolkit';
import type { ReactNode } from 'react';
import { useText } from './texts';

interface KeysCheckboxProps {
  /** One case's key, or those of a whole page. */
  of: string | string[];
  chosen: string[];
  onChoose: (caseKeys: string[]) => void;
}

/** Adds cases to those chosen, or takes them out. Cases on other pages stay as they are. */
export function KeysCheckbox({ of, chosen, onChoose }: KeysCheckboxProps): ReactNode {
  const t = useText();
  const keys = [of].flat();
  const left = keys.filter((key) => !chosen.includes(key)).length;
  return (
    <Checkbox
      size="xs"
      aria-label={typeof of === 'string' ? t('selectCase', { key: of }) : t('selectPage')}
      checked={left === 0}
      indeterminate={left > 0 && left < keys.length}
      onChange={() => onChoose(left === 0 ? difference(chosen, keys) : union(chosen, keys))}
    />
  );
}
