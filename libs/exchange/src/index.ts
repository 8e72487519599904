export type { FileOutput } from './export/output';
export { writeCases } from './export/write-cases';
export { completeCase } from './import/complete-case';
export { type ImportPlan, planImport } from './import/plan';
export { outlineCaseFile, readCaseFile } from './import/read-case-file';
export { writeReport } from './reports/write-report';
