import type { Logger } from '@pxchat/config';
import type { Workspace } from '@pxchat/runs';

/** What the process hands to the modules. `Workspace`, `Store` and `Orchestrator` can also be injected directly. */
export abstract class Context {
  abstract readonly workspace: Workspace;
  abstract readonly logger: Logger;
  /** The OpenAPI document. */
  abstract describe(): Promise<object>;
}
