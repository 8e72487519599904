import type { Config } from '@pxchat/config';
import { Database } from './database';
import { Maintenance } from './maintenance';
import { Agents } from './repositories/agents';
import { Cases } from './repositories/cases';
import { Credentials } from './repositories/credentials';
import { CriteriaSets } from './repositories/criteria';
import { Models } from './repositories/models';
import { Presets } from './repositories/presets';
import { Progress } from './repositories/progress';
import { PromptSets } from './repositories/prompt-sets';
import { ResultLists } from './repositories/result-lists';
import { Results } from './repositories/results';
import { Retention } from './repositories/retention';
import { Reviews } from './repositories/reviews';
import { Runs } from './repositories/runs';
import { Scenarios } from './repositories/scenarios';
import { Schedules } from './repositories/schedules';
import { Settings } from './repositories/settings';
import { Signals } from './repositories/signals';
import { Suites } from './repositories/suites';
import { Totals } from './repositories/totals';
import { Users } from './repositories/users';
import { Webhooks } from './repositories/webhooks';

/** The record of a workspace, in SQLite or Postgres. */
export class Store {
  readonly maintenance: Maintenance;
  readonly settings: Settings;
  readonly users: Users;
  readonly credentials: Credentials;
  readonly models: Models;
  readonly criteria: CriteriaSets;
  readonly agents: Agents;
  readonly signals: Signals;
  readonly suites: Suites;
  readonly cases: Cases;
  readonly scenarios: Scenarios;
  readonly presets: Presets;
  readonly runs: Runs;
  readonly progress: Progress;
  readonly results: Results;
  readonly resultLists: ResultLists;
  readonly reviews: Reviews;
  readonly schedules: Schedules;
  readonly totals: Totals;
  readonly webhooks: Webhooks;
  readonly promptSets: PromptSets;
  readonly retention: Retention;

  constructor(private readonly db: Database) {
    this.maintenance = new Maintenance(db);
    this.settings = new Settings(db);
    this.users = new Users(db);
    this.credentials = new Credentials(db);
    this.models = new Models(db, this.settings);
    this.criteria = new CriteriaSets(db);
    this.agents = new Agents(db);
    this.signals = new Signals(db);
    this.suites = new Suites(db);
    this.cases = new Cases(db);
    this.scenarios = new Scenarios(db);
    this.presets = new Presets(db);
    this.runs = new Runs(db);
    this.progress = new Progress(db);
    this.results = new Results(db);
    this.resultLists = new ResultLists(db);
    this.reviews = new Reviews(db);
    this.schedules = new Schedules(db);
    this.totals = new Totals(db);
    this.webhooks = new Webhooks(db);
    this.promptSets = new PromptSets(db);
    this.retention = new Retention(db, this.results);
  }

  /** Makes the store calls in `work` one transaction, which waits for others with the same lock. `work` waits for nothing else. */
  transaction<T>(lock: string, work: () => Promise<T>): Promise<T> {
    return this.db.write(lock, work);
  }

  close(): Promise<void> {
    return this.db.close();
  }
}

/** Opens the store and, unless told not to, brings its schema up to date. */
export async function openStore(config: Config['store'], { migrate = true } = {}): Promise<Store> {
  const store = new Store(await Database.open(config));
  try {
    if (migrate) await store.maintenance.migrate();
    return store;
  } catch (error) {
    await store.close();
    throw error;
  }
}
