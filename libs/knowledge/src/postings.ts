/** The passages that hold one term, as varints: the gap from the last passage, then the term's count in it. */
export class PostingList {
  passages = 0;
  private buffer = new Uint8Array(8);
  private length = 0;
  private last = 0;

  /** Passages come in rising order. */
  add(ordinal: number, count: number): void {
    this.write(ordinal - this.last);
    this.write(count);
    this.last = ordinal;
    this.passages++;
  }

  bytes(): Buffer {
    return Buffer.from(this.buffer.subarray(0, this.length));
  }

  private write(value: number): void {
    if (this.length + 5 > this.buffer.length) {
      const larger = new Uint8Array(this.buffer.length * 2);
      larger.set(this.buffer);
      this.buffer = larger;
    }
    for (; value > 0x7f; value >>>= 7) this.buffer[this.length++] = (value & 0x7f) | 0x80;
    this.buffer[this.length++] = value;
  }
}

export function readPostings(bytes: Uint8Array, visit: (ordinal: number, count: number) => void): void {
  let at = 0;
  const read = (): number => {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = bytes[at++] ?? 0;
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  };
  for (let ordinal = 0; at < bytes.length;) {
    ordinal += read();
    visit(ordinal, read());
  }
}
