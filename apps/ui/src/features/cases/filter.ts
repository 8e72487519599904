import { CaseType, WorkflowStatus, type CaseFilter } from '@pxchat/contracts';
import { omitBy } from 'es-toolkit';

/** Without the parts that filter nothing, which the API would refuse or a preset would keep. */
export function tidyFilter(filter: CaseFilter): CaseFilter {
  return omitBy(filter, (value) => value === undefined || value === '' || (Array.isArray(value) && value.length === 0));
}

/** The address names a filter as the API does. A value that means nothing is ignored. */
export function filterFrom(params: URLSearchParams): CaseFilter {
  const text = (name: keyof CaseFilter): string | undefined => params.get(name) ?? undefined;
  return tidyFilter({
    q: text('q'),
    tags: params.getAll('tags').filter(Boolean),
    caseType: CaseType.safeParse(text('caseType')).data,
    workflowStatus: WorkflowStatus.safeParse(text('workflowStatus')).data,
    source: text('source'),
    sourceStatus: text('sourceStatus'),
    scenarioKey: text('scenarioKey'),
    isReleaseCritical: [true, false].find((flag) => String(flag) === text('isReleaseCritical')),
  });
}

export function paramsOf(filter: CaseFilter): URLSearchParams {
  return new URLSearchParams(
    Object.entries(tidyFilter(filter)).flatMap(([name, value]) => [value].flat().map((one) => [name, String(one)])),
  );
}
