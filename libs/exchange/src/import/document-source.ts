import { LIMITS, Refusal, say } from '@pxchat/contracts';
import { parseJson, parseYaml, weigh } from '../formats/documents';
import { isRecord, type Source, toRecord } from '../formats/source';
import { Budget, ROWS, textBudget } from '../limits';
import { attempt, BadValue } from '../problems';
import { CASE_FIELDS, type Columns } from './columns';
import { namedPart, namesOf, undecided } from './parts';
import { flattenTest } from './promptfoo';

/** Collects the items of a JSON, JSONL or YAML file as records. */
class Records {
  readonly source: Source = { records: [], isSheet: false, problems: [], warnings: [] };
  private readonly rows = new Budget(LIMITS.importRows, ROWS);
  private readonly text = textBudget();

  add(row: number, read: () => unknown, defaultTest?: unknown): void {
    this.rows.spend(1);
    attempt(this.source.problems, { row }, () => {
      const item = read();
      if (item === null) return;
      if (typeof item === 'string' && !item.startsWith('file://')) {
        this.text.spend(item.length);
        this.source.records.push(toRecord(row, { prompt: item }));
      } else if (isRecord(item)) {
        weigh([item, defaultTest], this.text);
        this.source.records.push(toRecord(row, flattenTest(item, isRecord(defaultTest) ? defaultTest : undefined)));
      } else {
        throw new BadValue(
          'A case is an object with a prompt, or the prompt itself. Other files are not followed.',
          'ケースは、プロンプトを持つオブジェクトか、プロンプトの文字列にしてください。別ファイルへの参照は読み込みません。',
        );
      }
    });
  }
}

interface List {
  name: string;
  items: unknown[];
}

/** The lists that hold the cases of `{ "cases": [...] }` and its like. None where the object is itself one case. */
function listsOfCases(root: Record<string, unknown>, lists: List[], columns: Columns): List[] {
  const holdsCase = (item: unknown): boolean => {
    if (!isRecord(item)) return false;
    const fields = columns.fieldsIn(Object.keys(flattenTest(item)));
    return CASE_FIELDS.some((field) => fields.has(field));
  };
  const usual = lists.filter(({ name }) => name === 'tests' || name === 'questions');
  if (usual.length > 0 || holdsCase(root)) return usual;
  const withCases = lists.filter(({ items }) => items.slice(0, 10).some(holdsCase));
  return withCases.length === 0 && lists.length === 1 ? lists : withCases;
}

function fromDocument(root: unknown, sheet: string | undefined, columns: Columns): Source {
  const top = isRecord(root) ? root : {};
  const lists = Object.entries(top).flatMap(([name, items]) => (Array.isArray(items) ? { name, items } : []));
  const meant = sheet === undefined ? listsOfCases(top, lists, columns) : [namedPart(lists, sheet)];
  if (meant.length > 1) return undecided(lists, meant);
  const [list] = meant;
  const records = new Records();
  if (list) Object.assign(records.source, { sheets: namesOf(lists), sheet: list.name });
  const items: unknown[] = list?.items ?? (Array.isArray(root) ? root : isRecord(root) ? [root] : []);
  const config = list?.name === 'tests' ? top : {};
  items.forEach((item, index) => records.add(index + 1, () => item, config.defaultTest));
  const [prompt, ...others] = [config.prompts ?? []].flat();
  if (typeof prompt === 'string' && prompt.includes('{{') && !prompt.includes('{%') && others.length === 0) {
    records.source.template = prompt;
  } else if (prompt !== undefined && !columns.template) {
    const message = say(
      'The "prompts" of this promptfoo file were not used: only a single inline prompt is. Pass one as --template.',
      'この promptfoo ファイルの "prompts" は使っていません（使えるのは直接書かれた 1 件のみ）。--template で指定してください。',
    );
    records.source.warnings.push({ message });
  }
  return records.source;
}

export function readJson(text: string, sheet: string | undefined, columns: Columns): Source {
  try {
    return fromDocument(text.trim() === '' ? [] : parseJson(text), sheet, columns);
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    const hint = /^\s*\{.*\}\s*\n\s*\{/.test(text.slice(0, 10_000))
      ? say(
          ' A file with one object on each line must end in .jsonl.',
          ' 1 行に 1 件の形式なら、拡張子を .jsonl にしてください。',
        )
      : say('', '');
    throw new Refusal('invalid', say(error.message.en + hint.en, error.message.ja + hint.ja));
  }
}

export async function readYaml(text: string, sheet: string | undefined, columns: Columns): Promise<Source> {
  const documents = (await parseYaml(text)).filter((document) => document !== null);
  return fromDocument(documents.length === 1 ? documents[0] : documents.flat(), sheet, columns);
}

export function readJsonLines(text: string): Source {
  const records = new Records();
  let row = 0;
  for (const [line] of text.matchAll(/[^\r\n]*(?:\r*\n|\r|$)/g)) {
    row += 1;
    if (line.trim() !== '') records.add(row, () => parseJson(line.trim()));
  }
  return records.source;
}
