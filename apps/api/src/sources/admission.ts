import { hash, timingSafeEqual } from 'node:crypto';
import { readConfig } from '@pxchat/config';
import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { bearerToken } from '../access/guard';
import { Endpoint, type EndpointOptions } from '../http/endpoint';

const LOOPBACK = /^(::1|(::ffff:)?127(\.\d+){3})$/;
/** Behind a proxy on the same machine, every request comes from loopback. */
const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip'];

/** A route of the Data Sources API: for an admin, for the admin token, or for anyone on a developer's loopback. */
export function SourcesEndpoint(summary: string, returns: z.ZodType, options: EndpointOptions = {}): MethodDecorator {
  const admits = (request: FastifyRequest): boolean => hasAdminToken(request) || isOpenForDevelopment(request);
  return Endpoint('admin', summary, returns, { ...options, admits });
}

function hasAdminToken(request: FastifyRequest): boolean {
  const [expected, given] = [process.env.PXCHAT_DATA_SOURCES_ADMIN_TOKEN, bearerToken(request)];
  if (!expected || !given) return false;
  return timingSafeEqual(hash('sha256', expected, 'buffer'), hash('sha256', given, 'buffer'));
}

function isOpenForDevelopment({ socket, headers }: FastifyRequest): boolean {
  if (process.env.PXCHAT_DATA_SOURCES_ALLOW_UNAUTHENTICATED_DEV !== '1' || readConfig().isProduction) return false;
  return LOOPBACK.test(socket.remoteAddress ?? '') && !PROXY_HEADERS.some((name) => name in headers);
}
