import { chatText } from '@pxchat/contracts';
import { IconAlertCircle, IconRefresh } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Answer } from './Answer';
import { draftLink, type Message, troubleOf } from './conversation';
import type { Texts } from './texts';

interface TranscriptProps {
  t: Texts;
  messages: Message[];
  isBusy: boolean;
  error: Error | undefined;
  onRetry(): void;
}

export function Transcript({ t, messages, isBusy, error, onRetry }: TranscriptProps): ReactNode {
  const shown = messages.filter((message) => chatText(message) !== '');
  const isUnanswered = shown.at(-1)?.role === 'user';
  const scroller = useRef<HTMLDivElement>(null);

  // An answer arrives whole, so the view goes to where reading starts: the latest question.
  useEffect(() => {
    const question = [...(scroller.current?.querySelectorAll<HTMLElement>('.question') ?? [])].at(-1);
    if (!question || !scroller.current) return;
    const hiddenPart = Math.max(0, question.offsetHeight - scroller.current.clientHeight / 3);
    scroller.current.scrollTo({ top: question.offsetTop + hiddenPart - 16 });
  }, [shown.length, isBusy]);

  return (
    <div ref={scroller} className="transcript" role="log" aria-label={t.conversation} tabIndex={0}>
      <div className="column">
        {shown.map((message, index) =>
          message.role === 'user' ? (
            <article key={message.id} className="question" aria-label={t.you}>
              {chatText(message)}
            </article>
          ) : (
            <Answer key={message.id} t={t} text={chatText(message)} draftLink={draftLink(shown.slice(0, index + 1))} />
          ),
        )}
        {isUnanswered && isBusy && (
          <p className="waiting" role="status">
            <span aria-hidden>
              <i />
              <i />
              <i />
            </span>
            {t.waiting}
          </p>
        )}
        {isUnanswered && !isBusy && (
          <div className="notice" data-error={error && true}>
            {error && <IconAlertCircle size={20} aria-hidden />}
            <p role={error ? 'alert' : 'status'}>{error ? t[troubleOf(error)] : t.stopped}</p>
            <button type="button" className="outlined" onClick={onRetry}>
              <IconRefresh size={16} aria-hidden />
              {t.retry}
            </button>
          </div>
        )}
      </div>
    </div>
  );
}
