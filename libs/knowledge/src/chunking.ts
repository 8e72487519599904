const PASSAGE_CHARS = 1000;
const CONTEXT_CHARS = 400;
/** Where to cut, best first. */
const BREAKS = ['\n\n', '\n', '。', '. ', '、', ' '];

interface Section {
  /** Repeated above each passage, so that it makes sense alone: the headings above it, or a table's header. */
  context: string;
  body: string;
}

/** Cuts a file into passages. A cut never crosses a heading, so an edit changes the passages of its section only. */
export function* passagesOf(path: string, content: string): Generator<string> {
  const text = content.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  for (const section of sectionsOf(path, text)) {
    const { context, body } = withShortContext(section);
    if (context && !body.trim()) yield context;
    for (const piece of piecesOf(body)) yield context ? `${context}\n${piece}` : piece;
  }
}

function sectionsOf(path: string, text: string): Iterable<Section> {
  if (/\.(md|mdx|markdown)$/i.test(path)) return markdownSections(text);
  const headerEnd = /\.[ct]sv$/i.test(path) ? Math.max(0, text.indexOf('\n')) : 0;
  return [{ context: text.slice(0, headerEnd).trim(), body: text.slice(headerEnd) }];
}

function withShortContext({ context, body }: Section): Section {
  return context.length > CONTEXT_CHARS ? { context: '', body: `${context}\n${body}` } : { context, body };
}

function* markdownSections(text: string): Generator<Section> {
  let trail: { level: number; line: string }[] = [];
  let start = 0;
  let isCode = false;
  const until = (end: number): Section => ({
    context: trail.map(({ line }) => line).join('\n'),
    body: text.slice(start, end),
  });
  for (const { 0: line, 1: hashes, index } of text.matchAll(/^(?:(#{1,6})[ \t\u3000].*|```|~~~)/gm)) {
    if (!hashes) isCode = !isCode;
    if (!hashes || isCode) continue;
    const section = until(index);
    const livesOnInNext = hashes.length > (trail.at(-1)?.level ?? 0) && section.context.length <= CONTEXT_CHARS;
    if (section.body.trim() || !livesOnInNext) yield section;
    trail = trail.filter((above) => above.level < hashes.length && above.line.length <= CONTEXT_CHARS);
    trail.push({ level: hashes.length, line: line.trim() });
    start = index + line.length;
  }
  yield until(text.length);
}

function* piecesOf(body: string): Generator<string> {
  for (let start = 0; start < body.length;) {
    const window = body.slice(start, start + PASSAGE_CHARS);
    const length = start + window.length < body.length ? cutPoint(window) : window.length;
    const piece = window.slice(0, length).trim();
    if (piece) yield piece;
    start += length;
  }
}

function cutPoint(window: string): number {
  for (const mark of BREAKS) {
    const at = window.lastIndexOf(mark);
    if (at > PASSAGE_CHARS / 3) return at + mark.length;
  }
  return window.isWellFormed() ? window.length : window.length - 1;
}
