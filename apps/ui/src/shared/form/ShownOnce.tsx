import { Button, CopyButton, Group, Modal, Stack, Text, Textarea } from '@mantine/core';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useText } from './texts';

interface ShownOnceProps {
  title: string;
  lead: string;
  label: string;
  secret: string;
  onClose: () => void;
  children?: ReactNode;
}

/** A key or link that the server will not give again, so a stray click does not close it. */
export function ShownOnce({ title, lead, label, secret, onClose, children }: ShownOnceProps): ReactNode {
  const t = useText();
  return (
    <Modal opened title={title} size="lg" closeOnClickOutside={false} onClose={onClose}>
      <Stack>
        <Text size="sm">{lead}</Text>
        <Textarea
          aria-label={label}
          value={secret}
          readOnly
          autosize
          data-autofocus
          styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', wordBreak: 'break-all' } }}
          onFocus={(event) => event.currentTarget.select()}
        />
        {children}
        <Group gap="xs" justify="flex-end">
          <Button variant="default" onClick={onClose}>
            {t('done')}
          </Button>
          {/* Browsers have no clipboard for a page on plain HTTP. The text is selected for copying by hand. */}
          {isSecureContext && (
            <CopyButton value={secret}>
              {({ copied, copy }) => (
                <Button leftSection={copied ? <IconCheck size={16} /> : <IconCopy size={16} />} onClick={copy}>
                  {copied ? t('copied') : t('copy')}
                </Button>
              )}
            </CopyButton>
          )}
        </Group>
      </Stack>
    </Modal>
  );
}
