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

/** What is wrong with these topics whatever their tables hold: names, measures, joins and examples. */
export async function validateTopics(topics: Topic[]): Promise<Problem[]> {
  if (!topics.length) return [];
  const { planQuery } = await import('./plan');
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
  }
  return problems;
}

/** Why the tables of these topics cannot be read. A topic whose joins are at fault is left to `validateTopics`. */
export async function validateTables(topics: Topic[], sourcesDir: string | null): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const [index, topic] of topics.entries()) {
    if ((await problemsOf('joins', () => checkJoins(topic))).length) continue;
    const { openView } = await import('./view');
    problems.push(...(await problemsOf(`topics.${index}.table`, () => openView(sourcesDir, topic, ANY_DAY.timeZone))));
  }
  return problems;
}

/** Why `pricingTable2024` would find no table, if so. */
export function validateRateTables(sourcesDir: string | null): Promise<Problem[]> {
  return problemsOf('tools', async () => (await import('./rate-tables')).rateTables(sourcesDir));
}
