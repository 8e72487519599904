import { z } from 'zod';
import { defineTool } from '../define-tool';
import { capLines, cutNotice, fitLines } from '../output';
import { ThreadPool } from '../threads/pool';
import type { Match, Search } from '../threads/search.thread';
import type { Tool } from '../tool';
import { entriesOf, filesUnder, ROOT } from './tree';

const MAX_MATCHES = 200;

const Path = z.string().max(4096).default(ROOT);
const Pattern = z.string().min(1).max(10_000);
const GrepInput = z.object({
  pattern: Pattern.describe('A regular expression in RE2 syntax, matched against each line'),
  path: Path.describe('A file or folder'),
  ignoreCase: z.boolean().default(false),
});
const FindInput = z.object({
  pattern: Pattern.default('*').describe('A glob such as *.md or wiki/**/*.csv, or a part of a name'),
  path: Path.describe('The folder to look in'),
});
const LsInput = z.object({ path: Path });

// Even a linear-time search can be long, with a large pattern over much text.
const searches = new ThreadPool<Search, Match[]>('search', 10_000);

export function grepTool(sourcesDir: string | null): Tool {
  return defineTool({
    name: 'grep',
    description: `Searches the text of the files under /sources. Gives path:line:text, for up to ${MAX_MATCHES} lines.`,
    input: GrepInput,
    async run({ path, ...pattern }, signal) {
      const files = await filesUnder(sourcesDir, path);
      const diskPaths = files.map((file) => file.diskPath);
      const found = await searches.run({ kind: 'grep', ...pattern, paths: diskPaths, limit: MAX_MATCHES + 1 }, signal);
      if (!found.length) return { text: 'No matches.' };

      const matches = found.slice(0, MAX_MATCHES).map((match) => ({ ...match, source: files[match.file]?.path ?? '' }));
      const lines = fitLines(matches.map(({ source, line, text }) => `${source}:${line}:${text}`));
      const byFile = Map.groupBy(matches.slice(0, lines.length), (match) => match.source);
      const citations = [...byFile].map(([source, own]) => ({ source, text: own.map(({ text }) => text).join('\n') }));
      if (lines.length < found.length) {
        lines.push(cutNotice(`only the first ${lines.length} matches are shown. Narrow the pattern or the path.`));
      }
      return { text: lines.join('\n'), citations };
    },
  });
}

export function findTool(sourcesDir: string | null): Tool {
  return defineTool({
    name: 'find',
    description: 'Finds files under /sources by name.',
    input: FindInput,
    async run({ pattern, path }, signal) {
      const paths = (await filesUnder(sourcesDir, path)).map((file) => file.path);
      const found = await searches.run({ kind: 'find', pattern: pattern.normalize(), paths }, signal);
      const lines = found.map((match) => match.text);
      return { text: capLines(lines, lines.length, 'Narrow the pattern or the path.') || 'No files found.' };
    },
  });
}

export function lsTool(sourcesDir: string | null): Tool {
  return defineTool({
    name: 'ls',
    description: 'Lists a folder under /sources. The names of folders end in "/".',
    input: LsInput,
    async run({ path }) {
      const entries = await entriesOf(sourcesDir, path);
      return { text: capLines(entries, entries.length, 'Use find with a pattern.') || 'The folder is empty.' };
    },
  });
}
