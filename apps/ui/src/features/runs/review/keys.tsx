import { Group, Kbd, Modal } from '@mantine/core';
import { useOs } from '@mantine/hooks';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { Facts, isComposing } from '../../../shared';
import { useText } from './texts';

export type Command = 'previous' | 'next' | 'pass' | 'fail' | 'note' | 'leave' | 'save' | 'help';

const PLAIN_KEYS: Partial<Record<string, Command>> = {
  arrowup: 'previous',
  k: 'previous',
  arrowdown: 'next',
  j: 'next',
  p: 'pass',
  f: 'fail',
  n: 'note',
  '?': 'help',
};

function commandOf(event: KeyboardEvent): Command | undefined {
  const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
  const isIn = (selector: string): boolean => target instanceof Element && target.closest(selector) !== null;
  if (isComposing(event) || isIn('[role=dialog], [role=menu]')) return undefined;
  if (ctrlKey || metaKey) return key === 'Enter' && !repeat ? 'save' : undefined;
  if (isIn('textarea')) return key === 'Escape' ? 'leave' : undefined;
  return altKey ? undefined : PLAIN_KEYS[key.toLowerCase()];
}

export function useCommands(run: (command: Command) => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const command = commandOf(event);
    if (!command) return;
    event.preventDefault();
    run(command);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

export function useSaveKeys(): string {
  return useOs() === 'macos' ? '⌘ Enter' : 'Ctrl+Enter';
}

export function KeyHelp({ opened, onClose }: { opened: boolean; onClose: () => void }): ReactNode {
  const t = useText();
  const keys = (...names: string[]): ReactNode => (
    <Group gap={4}>
      {names.map((name) => (
        <Kbd key={name}>{name}</Kbd>
      ))}
    </Group>
  );
  const saveKeys = useSaveKeys();
  return (
    <Modal opened={opened} onClose={onClose} title={t('keys')} size={460}>
      <Facts
        items={[
          [t('key.move'), keys('↑', '↓', 'K', 'J')],
          [t('key.verdict'), keys('P', 'F')],
          [t('key.note'), keys('N')],
          [t('key.leave'), keys('Esc')],
          [t('key.save'), keys(saveKeys)],
          [t('key.help'), keys('?')],
        ]}
      />
    </Modal>
  );
}
