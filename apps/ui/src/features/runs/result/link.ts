import { useSearchParams, type To } from 'react-router';

export const RESULT = 'result';

/** Gives the address that opens a result over the current list, with its filters and page kept. */
export function useResultLink(): (id: string) => To {
  const [params] = useSearchParams();
  return (id) => {
    const next = new URLSearchParams(params);
    next.set(RESULT, id);
    return { search: next.toString() };
  };
}
