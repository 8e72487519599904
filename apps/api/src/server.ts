import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { Logger } from '@pxchat/config';
import type { Workspace } from '@pxchat/runs';
import { once } from 'es-toolkit';
import type { FastifyReply } from 'fastify';
import { guardRoutes } from './access/guard';
import { appModule } from './app.module';
import { readBodies, validation } from './http/bodies';
import { errorFilter, sendError, sendProtocolError } from './http/errors';
import { openApiDocument } from './http/openapi';
import { servePages } from './http/pages';

/** A name of 255 characters, each of up to four bytes, percent-encoded. */
const LONGEST_PARAMETER = 255 * 12;

export async function createServer(workspace: Workspace, logger: Logger): Promise<NestFastifyApplication> {
  const adapter = new FastifyAdapter({
    forceCloseConnections: true,
    routerOptions: { maxParamLength: LONGEST_PARAMETER },
    clientErrorHandler: sendProtocolError,
    frameworkErrors: (error: Error, _: unknown, reply: FastifyReply) => sendError(reply, error, logger),
  });
  const describe = once(() => openApiDocument(app));
  const app: NestFastifyApplication = await NestFactory.create(appModule({ workspace, logger, describe }), adapter, {
    bodyParser: false,
    logger: ['error', 'fatal'],
    abortOnError: false,
  });
  const server = adapter.getInstance();
  readBodies(server);
  await guardRoutes(server, workspace.store);
  await servePages(server);
  return app.useGlobalPipes(validation).useGlobalFilters(errorFilter(logger));
}

/** The OpenAPI document, without opening a workspace. */
export async function describeApi(): Promise<object> {
  return openApiDocument(
    await NestFactory.create(appModule(), new FastifyAdapter(), { preview: true, logger: ['error', 'fatal'] }),
  );
}
