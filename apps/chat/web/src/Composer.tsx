import { CHAT_LIMITS } from '@pxchat/contracts';
import { IconArrowUp, IconPlayerStopFilled } from '@tabler/icons-react';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import type { Texts } from './texts';

interface ComposerProps {
  t: Texts;
  isBusy: boolean;
  onSend(text: string): void;
  onStop(): void;
}

/** Safari ends a composition before it reports the Enter that ended it, and marks that key only by this code. */
const IME_KEY = 229;

export function Composer({ t, isBusy, onSend, onStop }: ComposerProps): ReactNode {
  const [text, setText] = useState('');
  const field = useRef<HTMLTextAreaElement>(null);
  const over = text.length - CHAT_LIMITS.promptChars;
  const canSend = !isBusy && text.trim() !== '' && over <= 0;
  // An on-screen keyboard has no Shift+Enter, and would cover the page if the field took the focus by itself.
  const hasKeyboard = matchMedia('(pointer: fine)').matches || navigator.maxTouchPoints === 0;

  function send(): void {
    if (!canSend) return;
    onSend(text.trim());
    setText('');
    if (hasKeyboard) field.current?.focus();
  }

  function sendOnEnter(event: KeyboardEvent): void {
    const isConverting = event.nativeEvent.isComposing || event.keyCode === IME_KEY;
    if (event.key !== 'Enter' || event.shiftKey || isConverting || !hasKeyboard) return;
    event.preventDefault();
    send();
  }

  return (
    <div className="composer">
      <div className="field">
        {/* The hidden copy of the text gives the field its height. */}
        <div className="grower" data-text={text}>
          <textarea
            ref={field}
            rows={1}
            value={text}
            aria-label={t.message}
            aria-invalid={over > 0}
            placeholder={t.placeholder}
            autoFocus={hasKeyboard && window.parent === window}
            onChange={(event) => setText(event.target.value)}
            onKeyDown={sendOnEnter}
          />
        </div>
        <button
          type="button"
          className="round"
          aria-label={isBusy ? t.stop : t.send}
          disabled={!isBusy && !canSend}
          // The second half of a double click on Send must not stop the answer.
          onClick={({ detail }) => (isBusy ? detail < 2 && onStop() : send())}
        >
          {isBusy ? <IconPlayerStopFilled size={16} aria-hidden /> : <IconArrowUp size={20} aria-hidden />}
        </button>
      </div>
      {over > 0 ? <p role="alert">{t.tooLong(over)}</p> : <p>{t.caution}</p>}
    </div>
  );
}
