const ENTRIES = 500;

/** Remembers the latest results of `compile`. It is bounded because users' cases supply the keys. */
export function cached<T>(compile: (source: string) => T): (source: string) => T {
  const entries = new Map<string, T>();
  return (source) => {
    const compiled = entries.get(source) ?? compile(source);
    entries.delete(source);
    entries.set(source, compiled);
    if (entries.size > ENTRIES) entries.delete(entries.keys().next().value as string);
    return compiled;
  };
}
