import { Group, Radio, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Section, useSignals } from '../../../shared';
import type { Editor } from '../../../shared/form';
import { TagsField } from '../TagsField';
import { useFieldName, useText } from '../texts';
import type { CaseValues } from './values';

const RULES = ['ignored', 'none', 'listed'] as const;

export function SignalsSection({ editor }: { editor: Editor<CaseValues> }): ReactNode {
  const t = useText();
  const name = useFieldName();
  const { expectedSignals } = editor.values;
  // A list that is still empty has the same value as "none".
  const [wantsList, setWantsList] = useState(Boolean(expectedSignals?.length));
  const rule = expectedSignals === null ? 'ignored' : wantsList || expectedSignals.length > 0 ? 'listed' : 'none';
  const { data: signals = [] } = useSignals();
  const choose = (next: string): void => {
    setWantsList(next === 'listed');
    editor.set({ expectedSignals: next === 'ignored' ? null : [] });
  };
  return (
    <Section title={name('expectedSignals')} description={t('signalsHint')}>
      <Stack>
        <Radio.Group aria-label={name('expectedSignals')} value={rule} readOnly={editor.readOnly} onChange={choose}>
          <Group gap="8px 24px">
            {RULES.map((value) => (
              <Radio key={value} value={value} label={t(`signals.${value}`)} />
            ))}
          </Group>
        </Radio.Group>
        {rule === 'listed' && (
          <TagsField
            label={t('signalNames')}
            data={signals.map((signal) => signal.name)}
            {...editor.field('expectedSignals')}
          />
        )}
      </Stack>
    </Section>
  );
}
