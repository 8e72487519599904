import { Refusal, type Problem, type Topic } from '@pxchat/contracts';
import { invalid } from './basics';
import { checkJoins, findMeasure } from './fields';

/** Whether a query is well formed does not depend on the day. */
const ANY_DAY = { date: '2025-01-01', timeZone: 'UTC' };

async function problemsOf(path: string, check: () => unknown): Promise<Problem[]> {
  try {
    await check();
    return [];
  } catch (error) {
    if (error instanceof Refusal) return [{ path, message: error.text }];
    throw error;
  }
}

/** Everything that would make a query of these topics fail: their definitions, their examples and their tables. */
export async function validateTopics(topics: Topic[], sourcesDir: string | null): Promise<Problem[]> {
  if (!topics.length) return [];
  const [{ planQuery }, { openView }] = await Promise.all([import('./plan'), import('./view')]);
  const problems: Problem[] = [];
  for (const [index, topic] of topics.entries()) {
    const passes = async (path: string, check: () => unknown): Promise<boolean> => {
      const found = await problemsOf(`topics.${index}.${path}`, check);
      problems.push(...found);
      return !found.length;
    };
    await passes('name', () => {
      if (topics.findIndex(({ name }) => name === topic.name) === index) return;
      throw invalid(`Two topics are named "${topic.name}".`, `トピック「${topic.name}」が2つあります。`);
    });
    for (const name of Object.keys(topic.measures)) await passes(`measures.${name}`, () => findMeasure(topic, name));
    if (!(await passes('joins', () => checkJoins(topic)))) continue;
    for (const [sample, { query }] of topic.sample_queries.entries()) {
      await passes(`sample_queries.${sample}`, () => planQuery(topic, query, ANY_DAY));
    }
    await passes('table', () => openView(sourcesDir, topic, ANY_DAY.timeZone));
  }
  return problems;
}

/** Why `pricingTable2024` would find no table, if so. */
export function validateRateTables(sourcesDir: string | null): Promise<Problem[]> {
  return problemsOf('tools', async () => (await import('./rate-tables')).rateTables(sourcesDir));
}
