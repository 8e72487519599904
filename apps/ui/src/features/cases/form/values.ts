import { type Case, CaseFields, Name } from '@pxchat/contracts';
import { isEqual, pick } from 'es-toolkit';

type FieldName = keyof CaseFields;
const FIELD_NAMES = CaseFields.keyof().options;

/** A new case may leave its key to the server. */
export const CaseValues = CaseFields.extend({ caseKey: Name.optional() });
export type CaseValues = Omit<CaseFields, 'caseKey'> & { caseKey?: string };

export function valuesOf(stored: Case): CaseValues {
  return pick(stored, FIELD_NAMES);
}

export function changedFields(before: CaseValues, after: CaseValues): FieldName[] {
  return FIELD_NAMES.filter((field) => !isEqual(before[field], after[field]));
}

export interface Rebased {
  /** Their case with my changes on top. */
  values: CaseValues;
  theirChanges: FieldName[];
  /** Fields that we changed in different ways. Mine stands in `values`. */
  clashes: FieldName[];
}

/** Carries my edits of `base` over to a version that someone else saved meanwhile. */
export function rebase(base: CaseValues, mine: CaseValues, theirs: CaseValues): Rebased {
  const values = { ...theirs, ...pick(mine, changedFields(base, mine)) };
  const theirChanges = changedFields(base, theirs);
  const clashes = changedFields(theirs, values).filter((field) => theirChanges.includes(field));
  return { values, theirChanges, clashes };
}
