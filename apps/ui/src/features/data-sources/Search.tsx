import { Anchor, Text } from '@mantine/core';
import { KnowledgeSearch, type Citation } from '@pxchat/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Loaded, PlainText, read, SearchFilter, Section, useUrlState } from '../../shared';
import classes from './data-sources.module.css';
import { useShowInFiles } from './Files';
import { sourcesApi, useKnowledge } from './requests';
import { useText } from './texts';

export function Search(): ReactNode {
  const t = useText();
  const query = useUrlState().get('q')?.trim();
  const current = useKnowledge().data?.current;
  return (
    <Section title={t('trySearch')} description={t('trySearchLead')}>
      <SearchFilter
        label={t('query')}
        disabled={!current}
        maxLength={KnowledgeSearch.shape.query.maxLength ?? undefined}
      />
      {current === null && <Note>{t('indexFirst')}</Note>}
      {current && query && <Found query={query} generation={current.id} />}
    </Section>
  );
}

function Found(body: { query: string; generation: string }): ReactNode {
  const t = useText();
  const found = useQuery({
    queryKey: ['data-sources', 'search', body],
    queryFn: () => read(sourcesApi().POST('/api/data-sources/knowledge/search', { body })),
    // A generation never changes, and each search may cost a call to the embedding model.
    staleTime: 'static',
  });
  return (
    <Loaded query={found}>
      {(citations) => (citations.length > 0 ? <Passages citations={citations} /> : <Note>{t('noPassages')}</Note>)}
    </Loaded>
  );
}

function Passages({ citations }: { citations: Citation[] }): ReactNode {
  const show = useShowInFiles();
  return (
    <ol className={classes.passages}>
      {citations.map(({ source, text }, index) => (
        <li key={index}>
          <Anchor
            component="button"
            fw={600}
            className={classes.path}
            onClick={() => show({ file: source.slice('/sources/'.length) })}
          >
            {source}
          </Anchor>
          <PlainText>{text}</PlainText>
        </li>
      ))}
    </ol>
  );
}

function Note({ children }: { children: string }): ReactNode {
  return (
    <Text size="sm" c="dimmed" mt="sm">
      {children}
    </Text>
  );
}
