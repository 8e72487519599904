/** Keeps the most recently used values, up to a total weight. */
export class Cache<T> {
  readonly #entries = new Map<string, { value: Promise<T>; weight: number }>();
  readonly #capacity: number;
  readonly #weigh: (value: T) => number;

  constructor(capacity: number, weigh: (value: T) => number) {
    this.#capacity = capacity;
    this.#weigh = weigh;
  }

  /** Callers that ask at once share one load. A failed load is forgotten. */
  get(key: string, load: () => Promise<T>): Promise<T> {
    const known = this.#entries.get(key);
    const entry = known ?? { value: load(), weight: 0 };
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    if (!known) {
      entry.value.then(
        (value) => {
          entry.weight = this.#weigh(value) + 1;
          this.#evict();
        },
        () => this.#entries.delete(key),
      );
    }
    return entry.value;
  }

  #evict(): void {
    let total = this.#entries.values().reduce((sum, { weight }) => sum + weight, 0);
    for (const [key, { weight }] of this.#entries) {
      if (total <= this.#capacity) return;
      this.#entries.delete(key);
      total -= weight;
    }
  }
}
