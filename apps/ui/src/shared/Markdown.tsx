import { Text } from '@mantine/core';
import { memo, type ComponentProps, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import classes from './shared.module.css';
import { PlainText, SHOWN_CHARS } from './text';
import { useCommonText } from './texts';

/** Loading an image would tell its host who read the answer, and whatever the address carries. */
function ImageAsText({ alt, src }: ComponentProps<'img'>): ReactNode {
  const t = useCommonText();
  return (
    <Text span inherit c="dimmed">
      [{t('image')}: {alt} {src}]
    </Text>
  );
}

/** An answer's headings are not the page's, so they stay out of its outline. */
function HeadingAsText({ children }: ComponentProps<'h1'>): ReactNode {
  return (
    <p>
      <strong>{children}</strong>
    </p>
  );
}

const COMPONENTS: Components = {
  img: ImageAsText,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  a: ({ href, children }) => (
    <a href={href || undefined} target="_blank" rel="noreferrer">
      {children}
    </a>
  ),
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((heading) => [heading, HeadingAsText])),
};

/** Untrusted Markdown. HTML in it shows as text, and nothing is fetched. */
export const Markdown = memo(function Markdown({ children }: { children: string }): ReactNode {
  if (children.length > SHOWN_CHARS) return <PlainText>{children}</PlainText>;
  return (
    <div className={classes.markdown}>
      {/* Japanese writes ranges with single tildes: 10~20円、30~40円 strikes nothing out. */}
      <ReactMarkdown remarkPlugins={[[remarkGfm, { singleTilde: false }]]} components={COMPONENTS}>
        {children}
      </ReactMarkdown>
    </div>
  );
});
