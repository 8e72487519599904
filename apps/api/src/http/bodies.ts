import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import { LIMITS, Refusal, say, validated } from '@pxchat/contracts';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { z } from 'zod';

/** Nobody without a credential gets to fill the server's memory. */
const PUBLIC_BYTES = 16 * 1024;
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Reads every body as JSON, or as bytes on an upload route, whatever its content type says. */
export function readBodies(server: FastifyInstance): void {
  server.addHook('onRoute', (route) => {
    const access = route.config?.access;
    route.bodyLimit = access?.maxBytes ?? (!access || access.role === 'public' ? PUBLIC_BYTES : LIMITS.requestBytes);
  });
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'buffer' }, async (request: FastifyRequest, body: Buffer) =>
    request.routeOptions.config.access?.upload ? body : parseJson(body),
  );
}

function parseJson(bytes: Buffer): unknown {
  if (bytes.length === 0) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(utf8.decode(bytes));
  } catch (error) {
    const cause = (error as Error).message;
    throw new Refusal(
      'invalid',
      say(`The body is not JSON in UTF-8: ${cause}`, `本文が UTF-8 の JSON ではありません: ${cause}`),
    );
  }
  refuseDepth(value, LIMITS.jsonDepth);
  return value;
}

function refuseDepth(value: unknown, levelsLeft: number): void {
  if (typeof value !== 'object' || value === null) return;
  if (levelsLeft === 0) {
    throw new Refusal(
      'invalid',
      say(
        `The body is nested more than ${LIMITS.jsonDepth} levels deep.`,
        `本文の入れ子が ${LIMITS.jsonDepth} 階層を超えています。`,
      ),
    );
  }
  for (const item of Object.values(value)) refuseDepth(item, levelsLeft - 1);
}

/** Holds `@Body`, `@Query` and `@Param` to their schemas. Unlike Nest's own pipe, it words faults in both languages. */
export const validation: PipeTransform = {
  transform(value: unknown, { type, schema }: ArgumentMetadata): unknown {
    // No name holds a NUL, and Postgres would refuse even to look for one.
    if (type === 'param' && typeof value === 'string' && value.includes('\0')) {
      throw new Refusal('invalid', say('The address holds a NUL character.', 'アドレスに NUL 文字が含まれています。'));
    }
    if (!schema) return value;
    return validated(schema as z.ZodType, type === 'body' && value === undefined ? {} : value);
  },
};
