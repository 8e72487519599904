import { EntitySchema } from 'typeorm';
import * as access from './access';
import * as automation from './automation';
import * as promptSets from './prompt-sets';
import * as runs from './runs';
import * as suites from './suites';
import * as workspace from './workspace';

export const ENTITIES = [access, workspace, suites, runs, automation, promptSets]
  .flatMap((module): unknown[] => Object.values(module))
  .filter((value) => value instanceof EntitySchema);
