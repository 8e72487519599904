import { Input, SegmentedControl, Text, Textarea, TextInput } from '@mantine/core';
import type { SegmentedControlProps, TextareaProps, TextInputProps } from '@mantine/core';
import { isEqual } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import classes from './form.module.css';
import { useText } from './texts';

/** Keeps what was typed, such as `1.0`, for as long as it means the form's value. */
function useTyped<Value>(
  value: Value | '',
  parse: (text: string) => Value | '',
  write: (value: Value) => string,
): [text: string, type: (text: string) => Value | ''] {
  const [typed, setTyped] = useState<string>();
  const isCurrent = typed !== undefined && isEqual(parse(typed), value);
  return [
    isCurrent ? typed : value === '' ? '' : write(value),
    (text) => {
      setTyped(text);
      return parse(text);
    },
  ];
}

/** Drops the noise that scaling adds: 0.07 × 100 is 7.000000000000001. */
function tidy(value: number): number {
  return Number(value.toPrecision(12));
}

interface NumberFieldProps extends Omit<TextInputProps, 'value' | 'onChange'> {
  value?: number | '';
  /** Gets `''` when the field is empty, and `NaN` for text that is no number. */
  onChange: (value: number | '') => void;
  unit?: string;
  /** Shows a rate from 0 to 1 as 0 to 100. */
  isRate?: boolean;
}

/** Takes full-width digits and thousands separators too, as a Japanese keyboard or a spreadsheet gives them. */
export function NumberField({ value = '', onChange, unit, isRate, error, ...props }: NumberFieldProps): ReactNode {
  const t = useText();
  const scale = isRate ? 100 : 1;
  const parse = (text: string): number | '' => {
    const digits = text.normalize('NFKC').replace(/\s|,(?=\d{3}\b)/g, '');
    return digits === '' ? '' : tidy(Number(digits) / scale);
  };
  const [text, type] = useTyped(value, parse, (number) => String(tidy(number * scale)));
  const suffix = unit ?? (isRate ? '%' : undefined);
  return (
    <TextInput
      inputMode="decimal"
      autoComplete="off"
      rightSection={
        suffix && (
          <Text size="xs" c="dimmed" px="sm" textWrap="nowrap">
            {suffix}
          </Text>
        )
      }
      rightSectionWidth={suffix && 'auto'}
      rightSectionPointerEvents="none"
      error={error && isRate ? t('percent') : error}
      value={text}
      onChange={(event) => onChange(type(event.currentTarget.value))}
      {...props}
    />
  );
}

/** Text that is not JSON is passed on as it is, for the form's schema to refuse. */
function parseJson(text: string): unknown {
  try {
    return text.trim() === '' ? '' : JSON.parse(text);
  } catch {
    return text;
  }
}

interface JsonFieldProps extends Omit<TextareaProps, 'value' | 'onChange'> {
  value?: unknown;
  onChange: (value: unknown) => void;
}

export function JsonField({ value = '', onChange, ...props }: JsonFieldProps): ReactNode {
  const [text, type] = useTyped(value, parseJson, (json) => JSON.stringify(json, null, 2));
  return (
    <Textarea
      autosize
      minRows={2}
      maxRows={14}
      spellCheck={false}
      classNames={{ input: classes.json }}
      value={text}
      onChange={(event) => onChange(type(event.currentTarget.value))}
      {...props}
    />
  );
}

/** A part of a form that most people can leave closed. */
export function More({ label, isOpen, children }: { label: string; isOpen?: boolean; children: ReactNode }): ReactNode {
  const [startsOpen] = useState(isOpen);
  return (
    <details className={classes.more} open={startsOpen}>
      <summary>{label}</summary>
      <div>{children}</div>
    </details>
  );
}

/** A choice among a few short words, labelled like any other input. */
export function Segments(
  props: SegmentedControlProps & { label: string; description?: string; error?: string },
): ReactNode {
  const { label, description, error, ...control } = props;
  return (
    <Input.Wrapper label={label} labelElement="div" description={description} error={error}>
      <SegmentedControl aria-label={label} className={classes.segments} {...control} />
    </Input.Wrapper>
  );
}
