import {
  ActionIcon,
  Group,
  SegmentedControl,
  Select,
  Text,
  TextInput,
  type SelectProps,
  type TextInputProps,
} from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import type { Page } from '@pxchat/contracts';
import { IconChevronLeft, IconChevronRight, IconSearch } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { useCommonText } from './texts';

/** Holds the cursors of all pages so far, so that "previous" survives a reload. */
const PAGE = 'page';

export interface UrlState {
  get(key: string): string | undefined;
  /** The value, if it is one of these. */
  oneOf<Value extends string>(key: string, options: readonly Value[]): Value | undefined;
  /** An empty value removes its key. Any change goes back to the first page, unless `keepPage` is set. */
  set(changes: Record<string, string | null | undefined>, options?: { replace?: boolean; keepPage?: boolean }): void;
  /** The `cursor` to send for the page in the address. */
  cursor: string | undefined;
}

/** Filters live in the address, so that a link, a reload and Back all show the same thing. */
export function useUrlState(): UrlState {
  const [params, setParams] = useSearchParams();
  return {
    get: (key) => params.get(key) || undefined,
    oneOf: (key, options) => options.find((option) => option === params.get(key)),
    set: (changes, { replace, keepPage } = {}) => {
      // `params` lags behind while a navigation renders, and would undo a change made just before.
      const next = new URLSearchParams(location.search);
      if (!keepPage) next.delete(PAGE);
      for (const [key, value] of Object.entries(changes)) {
        if (value) next.set(key, value);
        else next.delete(key);
      }
      setParams(next, { replace, preventScrollReset: true });
    },
    cursor: params.get(PAGE)?.split('.').at(-1),
  };
}

/** A search box bound to `?q=`. */
export function SearchFilter({ label, ...props }: TextInputProps & { label: string }): ReactNode {
  const url = useUrlState();
  const applied = url.get('q') ?? '';
  const [text, setText] = useState(applied);
  const [known, setKnown] = useState({ applied, sent: applied });
  // Back or "clear filters" changes the address from outside; our own change must not undo what was typed since.
  if (known.applied !== applied) {
    setKnown({ applied, sent: applied });
    if (applied !== known.sent) setText(applied);
  }
  const apply = useDebouncedCallback((q: string) => {
    setKnown({ applied, sent: q });
    url.set({ q }, { replace: applied !== '' });
  }, 250);
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch size={16} />}
      flex="1 1 220px"
      value={text}
      onChange={({ currentTarget: { value } }) => {
        setText(value);
        apply(value);
      }}
      {...props}
    />
  );
}

interface SelectFilterProps extends SelectProps {
  name: string;
  label: string;
  /** Puts the label above, to line up with fields that have no placeholder. */
  isLabelled?: boolean;
}

/** A clearable choice bound to `?NAME=`. */
export function SelectFilter({ name, label, isLabelled, ...props }: SelectFilterProps): ReactNode {
  const t = useCommonText();
  const url = useUrlState();
  return (
    <Select
      {...(isLabelled ? { label, placeholder: t('all') } : { 'aria-label': label, placeholder: label })}
      clearable
      clearButtonProps={{ 'aria-label': t('clearFilters') }}
      flex="1 1 140px"
      maw={{ sm: 200 }}
      value={url.get(name) ?? null}
      onChange={(value) => url.set({ [name]: value })}
      {...props}
    />
  );
}

interface SegmentFilterProps {
  name: string;
  label: string;
  /** The first is the default, and stays out of the address. */
  data: { value: string; label: string }[];
}

/** A few choices in a row, bound to `?NAME=`. */
export function SegmentFilter({ name, label, data }: SegmentFilterProps): ReactNode {
  const url = useUrlState();
  const values = data.map(({ value }) => value);
  return (
    <SegmentedControl
      aria-label={label}
      data={data}
      value={url.oneOf(name, values) ?? values[0]}
      onChange={(value) => url.set({ [name]: value === values[0] ? null : value })}
    />
  );
}

interface PagerProps {
  page: Page<unknown>;
  /** The `limit` that was sent. */
  limit: number;
}

export function Pager({ page, limit }: PagerProps): ReactNode {
  const t = useCommonText();
  const url = useUrlState();
  const trail = url.get(PAGE)?.split('.') ?? [];
  if (page.total === 0 && trail.length === 0) return null;
  const before = trail.length * limit;
  const go = (cursors: (string | null)[]): void => url.set({ [PAGE]: cursors.join('.') });
  return (
    <Group justify="flex-end" gap="xs" px="md" py="xs" style={{ borderTop: '1px solid var(--app-line)' }}>
      <Text size="xs" c="dimmed">
        {t('range', { from: before + 1, to: before + page.items.length, total: page.total })}
      </Text>
      <ActionIcon
        variant="default"
        aria-label={t('previousPage')}
        disabled={trail.length === 0}
        onClick={() => go(trail.slice(0, -1))}
      >
        <IconChevronLeft size={16} />
      </ActionIcon>
      <ActionIcon
        variant="default"
        aria-label={t('nextPage')}
        disabled={page.nextCursor === null || page.nextCursor === url.cursor}
        onClick={() => go([...trail, page.nextCursor])}
      >
        <IconChevronRight size={16} />
      </ActionIcon>
    </Group>
  );
}
