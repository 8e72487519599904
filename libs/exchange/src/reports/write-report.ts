import type { ReportFormat } from '@pxchat/contracts';
import { type FileOutput, fileOutput } from '../export/output';
import { htmlChunks } from './html';
import { junitChunks } from './junit';
import { markdownText } from './markdown';
import type { Report } from './report';
import { csvReport, jsonlReport, xlsxReport } from './tables';

/** A run as a file. Results are read one at a time, as the body is. */
export async function writeReport(format: Exclude<ReportFormat, 'baseline'>, report: Report): Promise<FileOutput> {
  switch (format) {
    case 'jsonl':
      return jsonlReport(report);
    case 'csv':
      return csvReport(report);
    case 'xlsx':
      return xlsxReport(report);
    case 'junit':
      return fileOutput('xml', junitChunks(report));
    case 'markdown':
      return fileOutput('md', [await markdownText(report)]);
    case 'html':
      return fileOutput('html', htmlChunks(report));
  }
}
