import { createRequire } from 'node:module';
import type { Ajv, Options, ValidateFunction } from 'ajv';
import type { FormatName, FormatsPlugin } from 'ajv-formats';
import { memoize } from 'es-toolkit';
import { cached } from '../cache';
import { compilePattern } from '../patterns';

// Most runs have no schema, and validation is synchronous, so Ajv is required on first use.
const require = createRequire(import.meta.url);

const FORMATS: FormatName[] = [
  'date',
  'time',
  'date-time',
  'duration',
  'email',
  'hostname',
  'ipv4',
  'ipv6',
  'uri',
  'uuid',
];

const OPTIONS: Options = {
  // A misspelt keyword would pass every answer, so unknown ones stay refused; Ajv's rules of style are off.
  strictTypes: false,
  strictTuples: false,
  allowMatchingProperties: true,
  ownProperties: true,
  // Without this, 0.07 is no multiple of 0.01.
  multipleOfPrecision: 9,
  logger: false,
  code: { regExp: Object.assign((pattern: string) => compilePattern(pattern), { code: 're2js' }) },
};

const ajvFrom = memoize((entry: string): Ajv => {
  const { default: Validator } = require(entry) as { default: typeof Ajv };
  return (require('ajv-formats') as FormatsPlugin)(new Validator(OPTIONS), FORMATS);
});

const compile = cached((json): ValidateFunction => {
  const { $schema, ...schema } = JSON.parse(json) as Record<string, unknown>;
  // An asynchronous validator returns a promise, which would read as "valid".
  if ('$async' in schema) throw new Error('$async is not supported');
  const ajv = ajvFrom(/draft-0\d/.test(String($schema)) ? 'ajv' : 'ajv/dist/2020');
  try {
    return ajv.compile(schema);
  } finally {
    // One case's `$id` must not be seen by, or collide with, another's.
    ajv.removeSchema();
  }
});

/** Throws where the schema is not valid. */
export function compileSchema(schema: Record<string, unknown>): ValidateFunction {
  return compile(JSON.stringify(schema));
}
