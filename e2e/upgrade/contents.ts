/** What users can read of a workspace, by the path that gives it. */
export async function contentsOf(api) {
  const paths = [
    '/models',
    '/criteria',
    '/agents',
    '/presets',
    '/schedules',
    '/suites',
    '/data-sources/tree?path=wiki',
  ];
  for (const { slug } of await api.get('/suites')) paths.push(`/suites/${slug}/cases`, `/suites/${slug}/scenarios`);
  for (const { id, suite } of (await api.get('/runs')).items) {
    paths.push(`/runs/${id}`, `/runs/${id}/manifest`, `/runs/${id}/results`);
    if (suite === 'support') paths.push(...(await api.results(id)).map((result) => `/results/${result.id}`));
  }
  return Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await api.get(path)])));
}
