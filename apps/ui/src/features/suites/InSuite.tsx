import type { Suite } from '@pxchat/contracts';
import { useQuery } from '@tanstack/react-query';
import { Fragment, type ReactNode } from 'react';
import { useParams } from 'react-router';
import { api, Loaded, read } from '../../shared';

/** The suite that the address names. Its children start afresh in another suite. */
export function InSuite({ children }: { children: (suite: Suite) => ReactNode }): ReactNode {
  const { suiteSlug: slug = '' } = useParams();
  const query = useQuery({
    queryKey: ['suite', slug],
    queryFn: () => read(api.GET('/api/suites/{slug}', { params: { path: { slug } } })),
  });
  return <Loaded query={query}>{(suite) => <Fragment key={suite.id}>{children(suite)}</Fragment>}</Loaded>;
}
