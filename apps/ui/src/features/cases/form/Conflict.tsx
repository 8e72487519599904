import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import { IconGitMerge } from '@tabler/icons-react';
import { isEqual } from 'es-toolkit';
import type { ReactNode } from 'react';
import { CodeBlock, useCommonText, useFormat } from '../../../shared';
import type { Editor } from '../../../shared/form';
import { useFieldName, useText } from '../texts';
import type { CaseValues, Rebased } from './values';

export type Conflict = Pick<Rebased, 'theirChanges' | 'clashes'>;

/** The save button may be a screen further down. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'center' });
}

function Notice({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Alert ref={reveal} color="yellow" icon={<IconGitMerge />} title={title}>
      {children}
    </Alert>
  );
}

/** `editor.saved` is the other person's version by now. */
export function ConflictNotice({ conflict, editor }: { conflict: Conflict; editor: Editor<CaseValues> }): ReactNode {
  const t = useText();
  const name = useFieldName();
  const common = useCommonText();
  const format = useFormat();
  const { saved: theirs, values } = editor;
  const open = conflict.clashes.filter((field) => !isEqual(theirs[field], values[field]));
  return (
    <Notice title={t('conflictTitle')}>
      <Stack gap="sm">
        <div>
          <Text size="sm">{t('conflictLead')}</Text>
          {conflict.theirChanges.length > 0 && (
            <Text size="sm">
              {t('theirChanges', { fields: format.list(conflict.theirChanges.map((field) => name(field))) })}
            </Text>
          )}
        </div>
        {open.map((field) => (
          <Stack key={field} gap={6}>
            <Group justify="space-between" gap="xs">
              <Text size="sm" fw={600}>
                {t('theirVersion', { field: name(field) })}
              </Text>
              <Button variant="default" size="xs" onClick={() => editor.set({ [field]: theirs[field] })}>
                {t('useTheirs')}
              </Button>
            </Group>
            <CodeBlock value={theirs[field] ?? common('none')} />
          </Stack>
        ))}
      </Stack>
    </Notice>
  );
}

export function GoneNotice(): ReactNode {
  const t = useText();
  return <Notice title={t('goneTitle')}>{t('goneLead')}</Notice>;
}
