import { globSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import ts from 'typescript';

/** Names that Japanese writes as English does. */
const NAMES = /\b(PXChat|Evals|Temporal|Webhook|Markdown|JUnit|Excel|JSON Lines|OpenAI|Slack|[A-Z\d_]{2,}|v)\b/g;
const JAPANESE = /[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}]/u;
const SLOT = /\{\{(\w+)[^}]*\}\}/g;
const READ_ALOUD = ['label', 'title', 'description', 'aria-label', 'alt'];
const VERBATIM = ['Code', 'Kbd', 'code', 'kbd'];

const hasWords = (text) => /[A-Za-z]{2}/.test(text.replace(SLOT, '').replace(NAMES, '')) || JAPANESE.test(text);
const slotsOf = (text) => [...new Set([...text.matchAll(SLOT)].map(([, name]) => name))].sort().join();

function textsOf(node) {
  if (node && ts.isArrayLiteralExpression(node)) return node.elements.flatMap(textsOf);
  return [node && ts.isStringLiteralLike(node) ? node.text : ''];
}

function entryFault([english, japanese] = []) {
  const [en, [ja]] = [textsOf(english).at(-1), textsOf(japanese)];
  if (!en || !ja) return 'lacks a language';
  if (!JAPANESE.test(ja) && hasWords(ja)) return 'is not translated';
  return slotsOf(en) === slotsOf(ja) ? null : 'has other values in Japanese';
}

/** What a file would show in one language only, and the namespaces that it defines. */
function inspect(path, source = readFileSync(path, 'utf8')) {
  const found = { faults: [], namespaces: [] };
  const visit = (node) => {
    if (ts.isCallExpression(node) && node.expression.getText() === 'defineTexts') {
      const [namespace, texts] = node.arguments;
      found.namespaces.push(namespace.text);
      for (const { name, initializer } of texts.properties) {
        const fault = entryFault(initializer.elements);
        if (fault) found.faults.push(`${path}: ${name.text} ${fault}`);
      }
    }
    const isShown =
      (ts.isJsxText(node) && !VERBATIM.includes(node.parent.openingElement?.tagName.getText())) ||
      (ts.isStringLiteral(node) && ts.isJsxAttribute(node.parent) && READ_ALOUD.includes(node.parent.name.getText()));
    if (isShown && hasWords(node.text)) found.faults.push(`${path}: "${node.text.trim()}" is not in a texts file`);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true));
  return found;
}

test('every text of the workspace is there in English and in Japanese', () => {
  const files = globSync('apps/ui/src/**/*.{ts,tsx}').map((path) => inspect(path));
  const namespaces = files.flatMap((file) => file.namespaces);
  expect(files.flatMap((file) => file.faults)).toEqual([]);
  expect(namespaces).toContain('common');
  expect(namespaces).toEqual([...new Set(namespaces)]);
});

test.each([
  `defineTexts('x', { save: ['Save'] })`,
  `defineTexts('x', { save: ['Save', 'Save'] })`,
  `defineTexts('x', { left: ['{{count}} left', '残りわずか'] })`,
  `<Button>Save</Button>`,
  `<ActionIcon aria-label="閉じる" />`,
])('the check finds the fault in %s', (source) => {
  expect(inspect('x.tsx', source).faults).toHaveLength(1);
});
