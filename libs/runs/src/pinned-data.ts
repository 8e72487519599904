import type { Config } from '@pxchat/config';
import type { Manifest, ReadinessCheck } from '@pxchat/contracts';
import type { Store } from '@pxchat/store';
import type { ToolContext } from '@pxchat/tools';
import type { ModelAccess } from './model-access';

export type Pins = Pick<Manifest, 'sourceRevision' | 'knowledgeGeneration'>;

/** The source revision and knowledge-base generation that an agent's tools see. */
export class PinnedData {
  constructor(
    readonly config: Config,
    readonly store: Store,
    readonly models: ModelAccess,
  ) {}

  /** What a run that starts now pins. */
  pin(variants: Manifest['variants']): Promise<Pins> {
    void variants;
    return Promise.resolve({ sourceRevision: null, knowledgeGeneration: null });
  }

  forTools(pins: Pins): Promise<Pick<ToolContext, 'sourcesDir' | 'search'>> {
    void pins;
    return Promise.resolve({ sourcesDir: null, search: null });
  }

  checks(manifest: Manifest, strictCoverage: boolean): Promise<ReadinessCheck[]> {
    void [manifest, strictCoverage];
    return Promise.resolve([]);
  }

  close(): Promise<void> {
    return Promise.resolve();
  }
}
