import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

const VOCABULARY = 30_000;
const ALPHABETS = {
  latin: [...'abcdefghijklmnopqrstuvwxyz'],
  japanese: Array.from({ length: 1500 }, (_, n) => String.fromCodePoint(n < 80 ? 0x3042 + n : 0x4e00 + n)),
};

/** Made-up prose, the same for the same seed. Words are as unevenly frequent as in real text (Zipf's law). */
export class Prose {
  readonly random: () => number;
  private readonly words: Record<keyof typeof ALPHABETS, string[]>;

  constructor(seed: number) {
    const generator = xoroshiro128plus(seed);
    this.random = () => uniformFloat64(generator);
    this.words = { latin: this.vocabulary(ALPHABETS.latin, 3, 9), japanese: this.vocabulary(ALPHABETS.japanese, 1, 3) };
  }

  /** Odd numbers give Japanese, which has no spaces. */
  sentence(number: number, length: number): string {
    const [words, space, stop] = number % 2 ? [this.words.japanese, '', '。'] : [this.words.latin, ' ', '.'];
    return Array.from({ length }, () => this.pick(words)).join(space) + stop;
  }

  private vocabulary(letters: string[], shortest: number, longest: number): string[] {
    return Array.from({ length: VOCABULARY }, () => {
      const length = shortest + Math.floor(this.random() * (longest - shortest + 1));
      return Array.from({ length }, () => this.pick(letters)).join('');
    });
  }

  private pick(ranked: string[]): string {
    return ranked[Math.floor((ranked.length + 1) ** this.random()) - 1] ?? '';
  }
}
