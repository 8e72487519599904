import { setupSchemaOf, type Setup, type SetupSource } from '@pxchat/contracts';
import { attempt, isEqual, isPlainObject } from 'es-toolkit';
import { useState } from 'react';
import { parse, stringify } from 'yaml';
import { useEditor, type Editor } from '../../shared/form';

/** A setup being edited, which the form and the YAML both show and change. */
export interface Draft {
  editor: Editor<Setup>;
  yaml: string;
  /** The YAML as typed is no setup, so the form holds its last readable state. */
  isBroken: boolean;
  isDirty: boolean;
  /** What to send for saving or validating. */
  source: SetupSource;
  type(yaml: string): void;
  /** Shows `setup` as an edit of `saved`. */
  load(saved: Setup, setup?: Setup): void;
}

function setupIn(yaml: string): Setup | undefined {
  // The round trip through JSON fails on an alias that refers to itself.
  const [, value] = attempt((): unknown => JSON.parse(JSON.stringify(parse(yaml, { merge: true, logLevel: 'error' }))));
  return isPlainObject(value) ? setupSchemaOf(value).safeParse(value).data : undefined;
}

export function useDraft(initial: Setup, readOnly = false): Draft {
  const editor = useEditor(initial, { readOnly });
  const [typed, setTyped] = useState<{ yaml: string; setup: Setup | undefined }>();
  const isBroken = typed !== undefined && typed.setup === undefined;
  const isTypedCurrent = typed !== undefined && (isBroken || isEqual(typed.setup, editor.values));
  const yaml = isTypedCurrent ? typed.yaml : stringify(editor.values, { lineWidth: 0, aliasDuplicateObjects: false });
  return {
    editor,
    yaml,
    isBroken,
    isDirty: editor.isDirty || isBroken,
    source: isBroken ? { yaml } : { setup: editor.values },
    type(text) {
      const setup = setupIn(text);
      setTyped({ yaml: text, setup });
      if (setup) editor.reset(editor.saved, setup);
    },
    load(saved, setup) {
      setTyped(undefined);
      editor.reset(saved, setup);
    },
  };
}

/** Marks the form's faulty fields. Broken YAML is left to the server, which says where it is at fault. */
export function isSendable({ editor, isBroken }: Draft): boolean {
  return isBroken || editor.parse(setupSchemaOf(editor.values)) !== undefined;
}
