import { Alert, Button, Textarea } from '@mantine/core';
import { isPiSetup } from '@pxchat/contracts';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Section } from '../../shared';
import classes from './agents.module.css';
import type { Draft } from './draft';
import { HttpForm, OpenAiForm } from './forms/ExternalForms';
import { PiForm } from './forms/PiForm';
import { useText } from './texts';

export function FormView({ draft }: { draft: Draft }): ReactNode {
  const t = useText();
  const { editor } = draft;
  const setup = editor.values;
  if (draft.isBroken) {
    return (
      <Alert color="yellow" icon={<IconAlertTriangle />}>
        {t('yamlBroken')}
        <Button display="block" variant="default" size="xs" mt="xs" onClick={() => draft.load(editor.saved, setup)}>
          {t('yamlRevert')}
        </Button>
      </Alert>
    );
  }
  if (isPiSetup(setup)) return <PiForm editor={editor} setup={setup} />;
  return 'http' in setup ? <HttpForm editor={editor} /> : <OpenAiForm editor={editor} />;
}

export function YamlView({ draft }: { draft: Draft }): ReactNode {
  const t = useText();
  return (
    <Section>
      <Textarea
        aria-label={t('yamlLabel')}
        autosize
        minRows={16}
        maxRows={40}
        spellCheck={false}
        autoCapitalize="off"
        classNames={{ input: classes.mono }}
        readOnly={draft.editor.readOnly}
        value={draft.yaml}
        onChange={({ currentTarget: { value } }) => draft.type(value)}
      />
    </Section>
  );
}
