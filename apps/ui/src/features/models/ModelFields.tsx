import { Autocomplete, Select, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { ModelParameters, Prices, ProviderApi } from '@pxchat/contracts';
import { useQuery } from '@tanstack/react-query';
import { isEqual } from 'es-toolkit';
import type { ReactNode } from 'react';
import { JsonField, More, NumberField, Segments, type Editor } from '../../shared/form';
import { listModels, PROVIDER_IDS, providerOf, type ProviderId } from './providers';
import { useText } from './texts';
import { KEY_KINDS, providerValues, type ModelValues } from './values';

const HALVES = { base: 1, xs: 2 };

interface FieldsProps {
  editor: Editor<ModelValues>;
}

interface ConnectionFieldsProps extends FieldsProps {
  isNew: boolean;
  /** What becomes of a key that was pasted before. */
  storedKey: 'kept' | 'forgotten' | undefined;
}

export function ConnectionFields({ editor, isNew, storedKey }: ConnectionFieldsProps): ReactNode {
  const t = useText();
  const { provider, model, name, prices, keyKind } = editor.values;
  const { data: listed } = useQuery({
    queryKey: ['model-catalogue', provider],
    queryFn: () => listModels(provider),
    staleTime: 'static',
  });
  // The name and the prices follow the model until someone has typed their own.
  const nameFor = (id: string): string => (isNew && name === model ? id : name);
  const pricesFor = (id: string): Partial<Prices> => listed?.get(id) ?? {};
  const setModel = (id: string): void =>
    editor.set({ model: id, name: nameFor(id), prices: isEqual(prices, pricesFor(model)) ? pricesFor(id) : prices });
  const setProvider = (id: ProviderId | null): void => {
    if (id) editor.set({ ...providerValues(id), name: nameFor('') });
  };
  return (
    <SimpleGrid cols={HALVES}>
      <Select
        label={t('provider')}
        data={PROVIDER_IDS.map((value) => ({ value, label: providerOf(value).brand ?? t('compatible') }))}
        allowDeselect={false}
        maxDropdownHeight={340}
        value={provider}
        onChange={setProvider}
      />
      <TextInput label={t('baseUrl')} placeholder={providerOf(provider).example} {...editor.field('baseUrl')} />
      <Autocomplete
        label={t('model')}
        description={listed?.size ? t('modelHint') : undefined}
        data={[...(listed?.keys() ?? [])].toReversed()}
        limit={100}
        {...editor.field('model')}
        onChange={setModel}
      />
      <TextInput
        label={t('name')}
        description={t('nameHint')}
        {...editor.field('name')}
        {...(!isNew && { readOnly: true, variant: 'filled' })}
      />
      <Segments
        label={t('key')}
        data={KEY_KINDS.map((value) => ({ value, label: t(`key.${value}`) }))}
        {...editor.field('keyKind')}
      />
      {keyKind === 'pasted' && (
        <TextInput
          type="password"
          autoComplete="new-password"
          label={t('apiKey')}
          description={t(storedKey === 'forgotten' ? 'keyForgotten' : 'apiKeyHint')}
          placeholder={storedKey === 'kept' ? t('keepKey') : undefined}
          {...editor.field('apiKey')}
        />
      )}
      {keyKind === 'variable' && (
        <TextInput label={t('variable')} description={t('variableHint')} {...editor.field('apiKeyEnv')} />
      )}
    </SimpleGrid>
  );
}

export function PriceFields({ editor }: FieldsProps): ReactNode {
  const t = useText();
  return (
    <Stack role="group" aria-label={t('prices')} gap={5}>
      <SimpleGrid cols={{ base: 2, xs: 4 }}>
        {Prices.keyof().options.map((price) => (
          <NumberField key={price} label={t(`price.${price}`)} unit="USD" {...editor.optional(`prices.${price}`)} />
        ))}
      </SimpleGrid>
      <Text size="xs" c="dimmed">
        {t('pricesHint')}
      </Text>
    </Stack>
  );
}

export function AdvancedFields({ editor }: FieldsProps): ReactNode {
  const t = useText();
  const { reasoning, structuredOutput } = ModelParameters.shape;
  return (
    <More label={t('advanced')} isOpen={Object.keys(editor.saved.parameters).length > 0}>
      <Text size="xs" c="dimmed">
        {t('advancedHint')}
      </Text>
      <SimpleGrid cols={HALVES}>
        <Select label={t('api')} data={ProviderApi.options} allowDeselect={false} {...editor.field('api')} />
        <NumberField label={t('concurrency')} {...editor.nullable('concurrency')} />
        <NumberField label={t('temperature')} {...editor.optional('parameters.temperature')} />
        <NumberField label={t('maxTokens')} {...editor.optional('parameters.maxTokens')} />
        <Select
          label={t('reasoning')}
          data={reasoning.unwrap().options.map((value) => ({ value, label: t(`reasoning.${value}`) }))}
          clearable
          {...editor.choice('parameters.reasoning')}
        />
        <Select
          label={t('structuredOutput')}
          data={structuredOutput.unwrap().options.map((value) => ({ value, label: t(`structuredOutput.${value}`) }))}
          clearable
          {...editor.choice('parameters.structuredOutput')}
        />
        <NumberField label={t('timeoutMs')} unit={t('milliseconds')} {...editor.optional('parameters.timeoutMs')} />
      </SimpleGrid>
      <JsonField label={t('extra')} {...editor.optional('parameters.extra')} />
    </More>
  );
}
