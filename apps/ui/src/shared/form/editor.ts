import { useForm, type GetInputPropsReturnType, type LooseKeys } from '@mantine/form';
import { isEqual } from 'es-toolkit';
import { useId, useState, type ChangeEvent } from 'react';
import type { z } from 'zod';
import { useIssueText } from './issues';

/** A form's values, held in the shape that the API takes. A path is written as `prices.input` or `checks.0.value`. */
export interface Editor<Values> {
  values: Values;
  /** What was there when the form was opened or last saved. */
  saved: Values;
  isDirty: boolean;
  readOnly: boolean;
  set(changes: Partial<Values>): void;
  /** Takes `saved` as the new starting point, and shows `values`. */
  reset(saved: Values, values?: Values): void;
  /** The props of an input. An emptied one stores `''`. */
  field(path: LooseKeys<Values>): GetInputPropsReturnType;
  /** The same, where empty is `null`. */
  nullable(path: LooseKeys<Values>): GetInputPropsReturnType;
  /** The same, where empty is left out. */
  optional(path: LooseKeys<Values>): GetInputPropsReturnType;
  /** The props of a `Select` that may be left empty. */
  choice(path: LooseKeys<Values>): GetInputPropsReturnType;
  /** The props of a checkbox or switch. */
  flag(path: LooseKeys<Values>): GetInputPropsReturnType;
  /** The parsed values, or `undefined` after marking the fields at fault and going to the first. */
  parse<Output>(schema: z.ZodType<Output>, values?: unknown): Output | undefined;
  /** Sends the parsed values, if they are valid. */
  submit<Output>(schema: z.ZodType<Output>, send: (values: Output) => void): void;
  focus(path: LooseKeys<Values>): void;
}

/** As it would be sent, so that a key set to `undefined` equals one that is absent. */
function asSent(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value));
}

/** A fault in one item of a list of texts belongs to the input that holds the list. */
function fieldOf(path: PropertyKey[]): string {
  return (typeof path.at(-1) === 'number' ? path.slice(0, -1) : path).join('.');
}

export function useEditor<Values extends Record<string, unknown>>(
  initialValues: Values,
  { readOnly = false } = {},
): Editor<Values> {
  const name = `form-${useId().replace(/[^a-z\d]/gi, '')}`;
  const form = useForm<Values>({ name, initialValues });
  const [saved, setSaved] = useState(initialValues);
  const describe = useIssueText();

  const bind =
    (empty: '' | null | undefined) =>
    (path: LooseKeys<Values>): GetInputPropsReturnType => {
      const props = form.getInputProps(path);
      const onChange = (change: ChangeEvent<HTMLInputElement> | string | null): void => {
        const value = change instanceof Object && 'nativeEvent' in change ? change.currentTarget.value : change;
        props.onChange(value === '' || value === null ? empty : value);
      };
      return { ...props, ...(readOnly && { readOnly }), value: props.value ?? '', onChange };
    };

  const focus = (path: string): void => {
    const input = form.getInputNode(path);
    // A field in a folded part of the form has to be opened before it can take the focus.
    input?.closest('details')?.setAttribute('open', '');
    input?.focus();
  };

  const parse: Editor<Values>['parse'] = (schema, values = form.values) => {
    const parsed = schema.safeParse(values, { reportInput: true });
    const issues = parsed.error?.issues ?? [];
    form.setErrors(Object.fromEntries(issues.toReversed().map((issue) => [fieldOf(issue.path), describe(issue)])));
    if (issues[0]) focus(fieldOf(issues[0].path));
    return parsed.data;
  };

  return {
    values: form.values,
    saved,
    isDirty: !isEqual(asSent(saved), asSent(form.values)),
    readOnly,
    set: form.setValues,
    reset: (next, values = next) => {
      setSaved(next);
      form.setInitialValues(values);
      form.reset();
    },
    field: bind(''),
    nullable: bind(null),
    optional: bind(undefined),
    flag: (path) => {
      const props = form.getInputProps(path, { type: 'checkbox' });
      return { ...props, ...(readOnly && { disabled: true }), checked: props.checked ?? false };
    },
    choice: (path) => {
      const props = bind(undefined)(path);
      return { ...props, value: props.value || null };
    },
    parse,
    submit: (schema, send) => {
      const values = parse(schema);
      if (values !== undefined) send(values);
    },
    focus,
  };
}
