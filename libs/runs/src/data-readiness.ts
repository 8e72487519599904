import { type Coverage, type Generation, type Message, type ReadinessCheck, Refusal, say } from '@pxchat/contracts';
import { PING_PROMPT } from '@pxchat/models';
import type { PinnedData, Pins } from './pinned-data';

const SEARCH_DEADLINE_MS = 120_000;
const INDEX = say(
  'Index them on the Data sources page or with `pxeval knowledge index`.',
  'データソース画面か `pxeval knowledge index` でインデックスを作成してください。',
);

/** Postgres, a non-empty index, the embedding model that it was made with, and its coverage. */
export async function checkKnowledge(data: PinnedData, { knowledgeGeneration }: Pins): Promise<ReadinessCheck[]> {
  const failed = (message: Message): ReadinessCheck[] => [{ name: 'knowledge', status: 'failed', message }];
  const signal = AbortSignal.timeout(SEARCH_DEADLINE_MS);
  try {
    const generation = (await data.knowledge.listGenerations()).find(({ id }) => id === knowledgeGeneration);
    if (!generation?.passages) {
      return failed(
        say(
          `ragSearch is on, but the knowledge base is empty. It is made from the files in /sources. ${INDEX.en}`,
          `ragSearch が有効ですが、ナレッジベースが空です。/sources にファイルを取り込み、${INDEX.ja}`,
        ),
      );
    }
    await data.search(generation.id, PING_PROMPT, 1, signal);
    return [
      { name: 'knowledge', status: 'ok', message: describe(generation) },
      checkCoverage(await data.indexer.coverage(generation)),
    ];
  } catch (error) {
    if (error instanceof Refusal) return failed(error.text);
    if (!signal.aborted) throw error;
    return failed(say('The knowledge base did not answer in time.', 'ナレッジベースが時間内に応答しませんでした。'));
  }
}

export async function checkFiles({ sources }: PinnedData, { sourceRevision }: Pins): Promise<ReadinessCheck[]> {
  if (sourceRevision && (await sources.revision(sourceRevision)).files > 0) return [];
  const message = say(
    'The agent has tools that read /sources, which is empty. Import a ZIP on the Data sources page or with `pxeval sources import`.',
    'エージェントのツールが参照する /sources が空です。データソース画面か `pxeval sources import` で ZIP を取り込んでください。',
  );
  return [{ name: 'coverage', status: 'warning', message }];
}

function describe({ passages, embeddingModel }: Generation): Message {
  const how = embeddingModel
    ? say(`by keywords and with "${embeddingModel.name}"`, `キーワードと「${embeddingModel.name}」`)
    : say('by keywords alone', 'キーワードのみ');
  return say(
    `The knowledge base answers ${how.en}. Passages: ${passages}.`,
    `ナレッジベースは応答しています（パッセージ ${passages} 件、${how.ja}で検索）。`,
  );
}

function checkCoverage({ files, covered, missing, stale, removed, unusedModel }: Coverage): ReadinessCheck {
  const gaps: Message[] = [];
  if (covered < files || removed.count > 0) {
    gaps.push(
      say(
        `The knowledge base is behind /sources (files not indexed: ${missing.count}, changed: ${stale.count}, removed: ${removed.count}).`,
        `ナレッジベースが /sources と一致していません（未登録 ${missing.count} 件、変更あり ${stale.count} 件、削除済み ${removed.count} 件）。`,
      ),
    );
  }
  if (unusedModel) {
    gaps.push(
      say(
        `The files have no embeddings from the default model "${unusedModel}".`,
        `既定の埋め込みモデル「${unusedModel}」の埋め込みがまだありません。`,
      ),
    );
  }
  if (gaps.length === 0) {
    const message = say('Every file in /sources is indexed.', '/sources のファイルはすべてインデックス済みです。');
    return { name: 'coverage', status: 'ok', message };
  }
  const all = [...gaps, INDEX];
  const message = say(all.map(({ en }) => en).join(' '), all.map(({ ja }) => ja).join(''));
  return { name: 'coverage', status: 'warning', message };
}
