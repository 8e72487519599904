import { applyDecorators, createParamDecorator, type ExecutionContext, HttpCode } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBody, ApiConsumes, ApiOperation, ApiResponse } from '@nestjs/swagger';
import { ErrorBody, type Identity, type Role } from '@pxchat/contracts';
import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';

/** Who is asking, and with which credential. */
export interface Caller extends Identity {
  credentialId: string;
}

export interface EndpointOptions {
  status?: number;
  /** The body is a file's bytes, whatever its content type says. */
  upload?: boolean;
  maxBytes?: number;
  /** Another way in, for a request that has no credential of the workspace. It then has no caller. */
  admits?(request: FastifyRequest): boolean;
}

export interface Access extends EndpointOptions {
  role: Role | 'public';
}

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
  }
  interface FastifyRequest {
    caller?: Caller;
  }
}

const BYTES = { type: 'string', format: 'binary' };
const EVENT = { type: 'object', properties: { data: { type: 'string' } } };
// A file can itself be JSON, so it has no schema.
const STREAMS = { file: { '*/*': { schema: {} } }, events: { 'text/event-stream': { schema: EVENT } } };

/** Says who may call a route and what it answers. A route under `/api` without it refuses everyone. */
export function Endpoint(
  role: Access['role'],
  summary: string,
  returns: z.ZodType | keyof typeof STREAMS,
  options: EndpointOptions = {},
): MethodDecorator {
  const { status = 200, upload } = options;
  const answer = typeof returns === 'string' ? { content: STREAMS[returns] } : { standardSchema: returns };
  const access = role === 'public' ? { security: [] } : { description: `Needs the role ${role} or higher.` };
  return applyDecorators(
    RouteConfig({ access: { role, ...options } }),
    HttpCode(status),
    ApiOperation({ summary, ...access }),
    ApiResponse({ status, description: summary, ...answer }),
    ApiResponse({ status: 'default', description: 'Refused', standardSchema: ErrorBody }),
    ...(upload ? [ApiConsumes('application/octet-stream'), ApiBody({ schema: BYTES })] : []),
  );
}

/** The `Caller` of a route that needs a role. */
export const Who = createParamDecorator(
  (_: unknown, context: ExecutionContext) => context.switchToHttp().getRequest<FastifyRequest>().caller,
);

/** The bytes of an `upload` route's body. */
export const Upload = createParamDecorator(
  (_: unknown, context: ExecutionContext) =>
    context.switchToHttp().getRequest<FastifyRequest>().body ?? Buffer.alloc(0),
);
