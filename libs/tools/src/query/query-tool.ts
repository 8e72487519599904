import { TopicQuery, type Today, type Topic } from '@pxchat/contracts';
import { defineTool } from '../define-tool';
import type { Tool } from '../tool';
import { fieldsOf } from './fields';

function item(name: string, kind: string, description: string | undefined): string {
  return `- ${name} (${kind})${description ? `: ${description}` : ''}`;
}

function describe(topic: Topic): string {
  const lines = [
    `## Topic ${topic.name}`,
    topic.description,
    topic.ai_context,
    'Fields:',
    ...[...fieldsOf(topic)].map(([name, { type, description }]) => item(name, type, description)),
    'Measures:',
    item('count', 'the number of rows', undefined),
    ...Object.entries(topic.measures).map(([name, { aggregate, field = 'rows', times, description }]) =>
      item(name, `${aggregate} of ${field}${times ? ` × ${times}` : ''}`, description),
    ),
    `Weeks start on ${topic.week_start}.`,
    ...topic.sample_queries.map(
      ({ prompt, query }) => `Example: ${prompt}\n${JSON.stringify({ topic: topic.name, ...query })}`,
    ),
  ];
  return lines.filter(Boolean).join('\n');
}

export function queryTool(topics: Topic[], sourcesDir: string | null, today: Today): Tool {
  return defineTool({
    name: 'query',
    description:
      'Groups, totals, filters and sorts the rows of a topic. Let it do all arithmetic and work out relative dates.',
    guidance: ['The query tool answers questions about these topics.', ...topics.map(describe)].join('\n\n'),
    input: TopicQuery,
    async run(query, signal) {
      const topic = topics.find(({ name }) => name === query.topic);
      if (!topic) throw new Error(`There is no topic "${query.topic}". Topics: ${topics.map(({ name }) => name)}`);
      const { runQuery } = await import('./execute');
      const { rowCount, ...output } = await runQuery(topic, query, { sourcesDir, today }, signal);
      return output;
    },
  });
}
