import { INLINE_CODE } from './markdown';

/** Labels that head a list of sources and little else. */
const SURE_LABELS =
  'sources|references|citations?|出典元?|出所|引用元|参照元|情報源|参[考照](?:資料|文献|ファイル|した資料)';
/** Labels that ordinary answers use too, as in "Reference: 12345" or "参考: 平均は300kWhです". */
const OTHER_LABELS = 'source|reference|see(?: also)?|参考|参照|引用|ソース|根拠';
const LABEL = `[*_]{0,2}(?:${SURE_LABELS}|${OTHER_LABELS})[*_]{0,2}`;

const ROOT = String.raw`(?:file://|(?<![\w./~-]))/sources`;
const NAME = String.raw`[^\s"'<>|*\x60()\[\]{}、。，（）「」『』【】]`;
// Japanese puts no space after a path, so a file's path ends at its extension, and a folder's with its last slash or Latin letter.
const FILE = String.raw`${ROOT}/${NAME}{1,300}?\.[a-z][a-z\d]{0,7}(?![\w/]|\.\w)(?:(?::|#L?)\d{1,9}(?:-L?\d{1,9})?|#[\w-]{1,100})?`;
const FOLDER = String.raw`${ROOT}(?:/(?:${NAME}{1,100}?/){0,20}[\w-]{0,100}|(?![\w.-]))`;
const QUOTED = String.raw`\x60/sources(?:/[^\x60\n]{0,300})?\x60|「/sources/[^「」\n]{0,300}」|"/sources/[^"\n]{0,300}"`;
const PATH = String.raw`(?:\[${FILE}\]\(${FILE}\)|\*\*${FILE}\*\*|${QUOTED}|${FILE}|${FOLDER})`;
const PATHS = String.raw`${PATH}(?:(?:, ?|、|; ?| and )${PATH}){0,20}`;

const URL = String.raw`https?://[^\s<>\x60、。（）「」)]+`;
const LINK = String.raw`\[(?<linkText>(?!/sources)[^\[\]\n]{1,300})\]\(<?${ROOT}/[^()\n]{0,300}\)`;
const ASIDE = String.raw`[(（\[【](?:${LABEL}[:：]? ?)?(?:${PATHS}|/sources/[^()（）\[\]【】\n]{1,300}\.[a-z]{1,8})(?: ?を?参照)?[)）\]】]`;
const LABELLED = String.raw`(?<![a-z])${LABEL}[:：][*_]{0,2} ?${PATHS}[.。]?`;
const IN_PROSE = new RegExp(`(?<url>${URL})|${LINK}| ?(?:${LABELLED}|${PATHS}|${ASIDE})|(?<code>${INLINE_CODE})`, 'gi');
const IN_CODE = new RegExp(`(?<url>${URL})|${FILE}`, 'gi');

const FOOTER_START = new RegExp(
  String.raw`^[ >#*_※■【\[(（]{0,8}(?:(?<sure>${SURE_LABELS})|${OTHER_LABELS})[*_ ]{0,3}(?:[:：】\]][*_]{0,2}|\r?$)`,
  'i',
);
const LIST_ITEM = /^\s{0,8}(?:[-*+] |[・•]|\d{1,3}[.)] |\[\^?\d{1,3}\]|`?\/sources\/)/;
const RULE_OR_BLANK = /^\s*$|^[-*_]{3,}\r?$/;
const SOURCES_PATH = new RegExp(`${ROOT}/`);
const DOCUMENT = /\S\.(?:md|txt|csv|tsv|json|ya?ml|pdf|html?|docx?|xlsx?)\b/i;

/** In code only a file's path goes: `/sources/:id` is somebody's route. */
export function codeWithoutPaths(code: string): string {
  return code.includes('/sources') ? code.replace(IN_CODE, (_, url?: string) => url ?? '…') : code;
}

export function proseWithoutPaths(prose: string): string {
  if (!prose.includes('/sources')) return prose;
  return prose
    .split('\n')
    .flatMap((line) => {
      const rest = line.replace(IN_PROSE, (...match) => {
        const { url, linkText, code } = match.at(-1) as Record<string, string | undefined>;
        return url ?? codeWithoutPaths(linkText ?? code ?? '');
      });
      // A line that was only a path leaves no stray bullet behind.
      return rest !== line && !/[\p{L}\p{N}|]/u.test(rest.replace(LIST_ITEM, '')) ? [] : rest;
    })
    .join('\n');
}

/** The line after the list that belongs to the label on line `start`. */
function endOfFooter(lines: string[], start: number, labelStandsAlone: boolean): number {
  let end = start + 1;
  for (let at = end; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (LIST_ITEM.test(line) || (labelStandsAlone && at === start + 1 && line.trim())) end = at + 1;
    else if (line.trim() || end > start + 1) break;
  }
  return end;
}

/**
 * Takes out labelled lists of sources. One that names a `/sources` path goes wherever it is. Any other goes only
 * from the end of an answer, and only if its label or its content leaves no doubt.
 */
export function withoutFooters(prose: string, { isFirst, isLast }: { isFirst: boolean; isLast: boolean }): string {
  const lines = prose.split('\n');
  const lastText = lines.findLastIndex((line) => !RULE_OR_BLANK.test(line));
  const kept: string[] = [];
  let previous = isFirst ? '' : '```';
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const label = FOOTER_START.exec(line);
    if (label) {
      const end = endOfFooter(lines, at, !line.slice(label[0].length).trim());
      const footer = lines.slice(at, end).join('\n');
      const closesAnswer = isLast && end > lastText && previous !== '' && !/[:：]$/.test(previous);
      const setApart = /source/i.test(label[0]) && RULE_OR_BLANK.test(kept.at(-1) ?? '');
      if (SOURCES_PATH.test(footer) || (closesAnswer && (label.groups?.sure || setApart || DOCUMENT.test(footer)))) {
        while (kept.length > 0 && RULE_OR_BLANK.test(kept.at(-1) ?? '')) kept.pop();
        at = end - 1;
        continue;
      }
    }
    kept.push(line);
    previous = line.trim() || previous;
  }
  return kept.join('\n');
}
