import { EntitySchema } from 'typeorm';
import * as runs from './runs';
import * as suites from './suites';
import * as workspace from './workspace';

export const ENTITIES = [workspace, suites, runs]
  .flatMap((module): unknown[] => Object.values(module))
  .filter((value) => value instanceof EntitySchema);
