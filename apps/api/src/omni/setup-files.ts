import { isPiSetup, Refusal, say, type Setup } from '@pxchat/contracts';
import { found } from '@pxchat/store';
import { isPlainObject } from 'es-toolkit';
import { parseYaml, toYaml } from '../agents/setup-text';

// A setup as Omni's files: each topic is `NAME.topic`, and everything else is `model`.

const MODEL = 'model';
const TOPIC = '.topic';

type Fields = Record<string, unknown>;

function invalid(en: string, ja: string): Refusal {
  return new Refusal('invalid', say(en, ja));
}

function topicsOf(setup: Setup): { name: string }[] {
  return isPiSetup(setup) ? setup.topics : [];
}

export function toFiles(setup: Setup): Record<string, string> {
  const topics = topicsOf(setup).map(({ name, ...fields }) => [name + TOPIC, toYaml(fields)]);
  return { [MODEL]: toYaml({ ...setup, topics: undefined }), ...Object.fromEntries(topics) };
}

/** The file that a fault at `topics.0.table` or `model` is in, and its path there. */
export function filePath(setup: Setup, path = ''): string {
  const [first, index, ...rest] = path.split('.');
  const topic =
    first === 'topics' ? topicsOf(setup).find(({ name }, i) => [name, String(i)].includes(index ?? '')) : null;
  return (topic ? [topic.name + TOPIC, rest.join('.')] : [MODEL, path]).filter(Boolean).join(':');
}

/** Omni's scripts put an agent's context in `ai_context`, which here is part of the system prompt. */
function withModel(setup: Setup, { ai_context: context, ...fields }: Fields): Fields {
  if ('topics' in fields) {
    throw invalid(
      'Each topic is a file of its own, NAME.topic. Leave "topics" out of the model file.',
      'トピックは 1 件ずつ「名前.topic」のファイルにします。model ファイルに topics は書けません。',
    );
  }
  const prose = [fields.systemPrompt, context].filter((text) => text !== undefined);
  if (!prose.every((text) => typeof text === 'string')) {
    throw invalid('systemPrompt and ai_context must be text.', 'systemPrompt と ai_context は文字列にしてください。');
  }
  const topics = topicsOf(setup);
  return {
    ...fields,
    ...(prose.length > 0 && { systemPrompt: prose.filter(Boolean).join('\n\n') }),
    ...(topics.length > 0 && { topics }),
  };
}

function withTopic(setup: Setup, name: string, fields: Fields): Fields {
  if ('name' in fields && fields.name !== name) {
    throw invalid(
      `The file's name makes this the topic "${name}". Leave "name" out of it.`,
      `トピック名はファイル名から「${name}」になります。name は書かないでください。`,
    );
  }
  const topics = topicsOf(setup);
  const at = topics.findIndex((topic) => topic.name === name);
  return { ...setup, topics: topics.toSpliced(at < 0 ? topics.length : at, 1, { ...fields, name }) };
}

/** The setup with one file replaced or added. It is not validated here. */
export function withFile(setup: Setup, fileName: string, yaml: string): Fields {
  if (fileName !== MODEL && !fileName.endsWith(TOPIC)) {
    throw invalid(
      `A setup has the files "model" and "NAME.topic", so there can be no "${fileName}". A topic lists its own fields and joins.`,
      `設定のファイルは「model」と「名前.topic」だけで、「${fileName}」は作れません。フィールドと結合はトピックに書きます。`,
    );
  }
  const fields = parseYaml(yaml);
  if (!isPlainObject(fields)) {
    throw invalid(`"${fileName}" must be a mapping of fields.`, `「${fileName}」は「項目: 値」の形で書いてください。`);
  }
  return fileName === MODEL ? withModel(setup, fields) : withTopic(setup, fileName.slice(0, -TOPIC.length), fields);
}

export function withoutFile(setup: Setup, fileName: string): Fields {
  const topics = topicsOf(setup);
  const gone = found(
    topics.find(({ name }) => name + TOPIC === fileName),
    say('file', 'ファイル'),
    fileName,
  );
  return { ...setup, topics: topics.filter((topic) => topic !== gone) };
}
