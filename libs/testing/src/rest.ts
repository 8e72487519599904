import {
  ACTIVE_STATUSES,
  type ImportReport,
  type Page,
  type ResultSummary,
  type Run,
  type RunRequest,
} from '@pxchat/contracts';
import { until } from './waiting';

export interface Answer<Body> {
  status: number;
  headers: Headers;
  /** Parsed where it is JSON, else text. */
  body: Body;
}

/** Plain HTTP calls to an API, and the steps that most tests share. Paths leave out `/api`. */
export class Rest {
  constructor(
    readonly url: string,
    readonly token: string,
  ) {}

  /** Bytes are sent as they are, and any other body as JSON. */
  async send<Body>(
    method: string,
    path: string,
    body?: unknown,
    headers: Record<string, string> = {},
  ): Promise<Answer<Body>> {
    const isBytes = body instanceof Uint8Array || Buffer.isBuffer(body);
    const response = await fetch(`${this.url}/api${path}`, {
      method,
      headers: {
        authorization: `Bearer ${this.token}`,
        ...(body === undefined || isBytes ? {} : { 'content-type': 'application/json' }),
        ...headers,
      },
      body: isBytes ? new Uint8Array(body) : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    return { status: response.status, headers: response.headers, body: (isJson ? JSON.parse(text) : text) as Body };
  }

  /** The body of a call that must succeed. */
  async ok<Body>(method: string, path: string, body?: unknown): Promise<Body> {
    const answer = await this.send<Body>(method, path, body);
    if (answer.status >= 400) throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  get<Body>(path: string): Promise<Body> {
    return this.ok('GET', path);
  }

  post<Body>(path: string, body?: unknown): Promise<Body> {
    return this.ok('POST', path, body);
  }

  /** Adds the profiles `agent` and `judge` of a scripted model server, as the defaults. */
  async useModels(baseUrl: string): Promise<void> {
    const prices = { input: 1, output: 2, cached: 0.1 };
    for (const name of ['agent', 'judge']) await this.post('/models', { name, model: name, baseUrl, prices });
    await this.ok('PUT', '/model-defaults/chat', { model: 'agent' });
    for (const role of ['judge', 'accuracy-judge']) await this.ok('PUT', `/model-defaults/${role}`, { model: 'judge' });
  }

  /** A string is a prompt. Cases get the keys c1, c2, … unless they have one. */
  importCases(suite: string, cases: (string | object)[]): Promise<ImportReport> {
    const records = cases.map((one, i) => ({
      caseKey: `c${i + 1}`,
      ...(typeof one === 'string' ? { prompt: one } : one),
    }));
    return this.post(`/suites/${suite}/imports?fileName=cases.json`, Buffer.from(JSON.stringify(records)));
  }

  /** Starts a run and waits until it stops. */
  async run(suite: string, request: RunRequest = {}, deadlineMs?: number): Promise<Run> {
    return this.stopped((await this.post<Run>(`/suites/${suite}/runs`, request)).id, deadlineMs);
  }

  stopped(id: string, deadlineMs?: number): Promise<Run> {
    return until(async () => {
      const run = await this.get<Run>(`/runs/${id}`);
      return ACTIVE_STATUSES.includes(run.status) ? null : run;
    }, deadlineMs);
  }

  async results(runId: string, query = ''): Promise<ResultSummary[]> {
    return (await this.get<Page<ResultSummary>>(`/runs/${runId}/results?limit=1000&${query}`)).items;
  }
}
