import { Button, Checkbox, SimpleGrid, Stack } from '@mantine/core';
import type { GateOverrides, GateRules } from '@pxchat/contracts';
import { omitBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import { NumberField, type Editor } from '../../shared/form';
import { useText } from './texts';

interface GateFieldsProps {
  editor: Editor<{ gate?: GateOverrides }>;
  inherited: GateRules;
}

/** Shows the rules in force, and stores only those that differ, so that the others follow later changes above. */
export function GateFields({ editor, inherited }: GateFieldsProps): ReactNode {
  const t = useText();
  const { gate = {} } = editor.values;
  const rules = { ...inherited, ...gate };
  const change = (changes: GateOverrides): void =>
    editor.set({ gate: omitBy({ ...gate, ...changes }, (value, rule) => value === inherited[rule]) });
  return (
    <Stack>
      <SimpleGrid cols={{ base: 1, sm: 3 }}>
        <NumberField
          label={t('minPassRate')}
          isRate
          {...editor.field('gate.minPassRate')}
          value={rules.minPassRate}
          onChange={(value) => change({ minPassRate: value === '' ? NaN : value })}
        />
        {(['maxDrop', 'maxRegressions'] as const).map((rule) => (
          <NumberField
            key={rule}
            label={t(rule)}
            placeholder={t('noLimit')}
            isRate={rule === 'maxDrop'}
            unit={t(rule === 'maxDrop' ? 'pointsUnit' : 'casesUnit')}
            {...editor.field(`gate.${rule}`)}
            value={rules[rule] ?? ''}
            onChange={(value) => change({ [rule]: value === '' ? null : value })}
          />
        ))}
      </SimpleGrid>
      <Stack gap="xs" align="flex-start">
        {(['requireCritical', 'notSignificantlyWorse'] as const).map((rule) => (
          <Checkbox
            key={rule}
            label={t(rule)}
            disabled={editor.readOnly}
            checked={rules[rule]}
            onChange={(event) => change({ [rule]: event.currentTarget.checked })}
          />
        ))}
        {!editor.readOnly && Object.keys(gate).length > 0 && (
          <Button variant="default" size="xs" mt={4} onClick={() => editor.set({ gate: {} })}>
            {t('resetGate')}
          </Button>
        )}
      </Stack>
    </Stack>
  );
}
