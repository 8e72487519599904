// Writes the client's types from the API's OpenAPI document. With --check, fails if they have drifted apart.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import openapiTypes, { astToString, COMMENT_HEADER } from 'openapi-typescript';
import { DIST, ROOT } from '../bin/lib/checkout.js';

const FILE = 'libs/client/src/schema.generated.ts';

const document = execFileSync(process.execPath, [join(DIST, 'api/main.js'), '--openapi'], { maxBuffer: Infinity });
// A request may leave out a field that has a default.
const types = COMMENT_HEADER + astToString(await openapiTypes(document, { defaultNonNullable: false }));

if (!process.argv.includes('--check')) {
  writeFileSync(join(ROOT, FILE), types);
} else if (readFileSync(join(ROOT, FILE), 'utf8') !== types) {
  console.error(`${FILE} no longer matches the API. Run "npm run generate" and commit the result.`);
  process.exitCode = 1;
}
