import { useDebouncedValue } from '@mantine/hooks';
import type { CaseFileOutline, ImportReport } from '@pxchat/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useFormat, useLanguage } from '../../shared';
import { useImportFieldName } from './ColumnsSection';
import { hasPrompts, importFile, outlineFile, rivalColumns, type ChosenFile, type ImportOrder } from './reading';
import { useText } from './texts';

const TYPING_MS = 400;
/** Each request uploads the whole file, so it is made once for each set of choices. */
const ONCE = { staleTime: 'static', gcTime: 0, placeholderData: keepPreviousData } as const;

export interface Preview {
  /** What would be sent, with the encoding that turned out to work. */
  order: ImportOrder;
  outline: CaseFileOutline | undefined;
  report: ImportReport | undefined;
  /** A choice that the person has to make first. The server's own message would name a command-line flag. */
  advice: string | undefined;
  error: Error | null;
  /** Whether what is shown belongs to earlier choices. */
  isStale: boolean;
}

export function usePreview(file: ChosenFile, wanted: ImportOrder): Preview {
  const t = useText();
  const format = useFormat();
  const fieldName = useImportFieldName();
  const language = useLanguage();
  const [slug] = useDebouncedValue(wanted.slug, TYPING_MS);
  const [template] = useDebouncedValue(wanted.reading.template, TYPING_MS);
  const reading = { ...wanted.reading, template };

  const outlined = useQuery({
    ...ONCE,
    queryKey: ['outline', file.id, reading],
    queryFn: () => outlineFile(file, reading, language),
  });
  const { outline, encoding = reading.encoding } = outlined.data ?? {};
  const order = { slug, sync: wanted.sync, reading: { ...reading, encoding: reading.encoding ?? encoding } };

  const adviceBefore = (): string | undefined => {
    if (!outline) return outline === null ? t('undecodable') : undefined;
    if (outline.sheet === null && outline.sheets.length > 1) return t('chooseSheet');
    const rivals = rivalColumns(outline);
    if (rivals) return t('competing', { columns: format.list(rivals.columns), field: fieldName(rivals.field) });
    return slug ? undefined : t('nameSuite');
  };
  const blocker = adviceBefore();
  const planned = useQuery({
    ...ONCE,
    queryKey: ['import-plan', file.id, order],
    queryFn: () => importFile(file, order, true),
    enabled: Boolean(outline) && !outlined.isPlaceholderData && !blocker,
  });
  // A file of keys without prompts can still update stored cases, so only a refusal shows that prompts are needed.
  const lacksPrompts = planned.isError && !template && outline && outline.columns.length > 0 && !hasPrompts(outline);
  const advice = blocker ?? (lacksPrompts ? t('noPrompt') : undefined);
  const error = advice ? null : (outlined.error ?? planned.error);
  const isTyping = slug !== wanted.slug || template !== wanted.reading.template;
  return {
    order,
    outline: outline ?? undefined,
    report: advice || error ? undefined : planned.data,
    advice,
    error,
    isStale: isTyping || outlined.isFetching || planned.isFetching,
  };
}
