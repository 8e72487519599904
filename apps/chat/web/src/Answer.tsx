import { IconCheck, IconCopy, IconFilePlus } from '@tabler/icons-react';
import { memo, type ReactNode, useEffect, useState } from 'react';
import ReactMarkdown, { type Components, type Options } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import type { Texts } from './texts';

interface AnswerProps {
  t: Texts;
  text: string;
  draftLink: string | null;
}

const COPIED_MS = 2000;
/** Past this, parsing Markdown would freeze a phone. */
const MARKDOWN_CHARS = 50_000;
/** Japanese writes ranges with single tildes, which must strike nothing out. */
const PLUGINS: Options['remarkPlugins'] = [[remarkGfm, { singleTilde: false }]];

const COMPONENTS: Components = {
  // Loading an image would tell its host who read the answer, and whatever the address carries.
  img: ({ alt }) => alt,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  a: ({ href, children }) => (
    <a href={href || undefined} target="_blank" rel="noreferrer">
      {children}
    </a>
  ),
  table: ({ children }) => <table tabIndex={0}>{children}</table>,
  h1: 'h2',
};

export const Answer = memo(function Answer({ t, text, draftLink }: AnswerProps): ReactNode {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), COPIED_MS);
    return () => clearTimeout(timer);
  }, [isCopied]);

  function copy(): void {
    navigator.clipboard.writeText(text).then(() => setCopied(true), reportError);
  }

  return (
    <article className="answer" aria-label={t.assistant}>
      <div className="prose">
        {text.length > MARKDOWN_CHARS ? (
          <p>{text}</p>
        ) : (
          <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
            {text}
          </ReactMarkdown>
        )}
      </div>
      <div className="actions">
        {isSecureContext && (
          <button type="button" className="quiet" onClick={copy}>
            {isCopied ? <IconCheck size={15} aria-hidden /> : <IconCopy size={15} aria-hidden />}
            {isCopied ? t.copied : t.copy}
          </button>
        )}
        {draftLink && (
          <a className="quiet" href={draftLink} target="_blank" rel="noreferrer">
            <IconFilePlus size={15} aria-hidden />
            {t.draft}
          </a>
        )}
      </div>
    </article>
  );
});
