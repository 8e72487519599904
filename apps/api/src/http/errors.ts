import { maxHeaderSize, STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { type ArgumentsHost, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { Logger } from '@pxchat/config';
import { type ErrorBody, type Message, type Problem, Refusal, REFUSAL_STATUS, say } from '@pxchat/contracts';
import { Halt } from '@pxchat/models';
import type { FastifyReply } from 'fastify';

/** What SQLite, Postgres and the file system call a full disk. */
const DISK_FULL = ['SQLITE_FULL', '53100', 'ENOSPC'];

const FRAMEWORK_REFUSALS: Record<number, [code: string, Message]> = {
  404: ['not_found', say('There is nothing at this address.', 'このアドレスには何もありません。')],
  413: ['too_large', say('The request is larger than this route accepts.', 'リクエストがサイズの上限を超えています。')],
};

function body(status: number, code: string, message: Message, problems: Problem[] = []): ErrorBody {
  return { detail: message.en, status, code, message, problems };
}

/** The answer to an error that users are meant to read; null for any other. */
export function refusalBody(error: unknown): ErrorBody | null {
  if (error instanceof Refusal) return body(REFUSAL_STATUS[error.code], error.code, error.text, error.problems);
  if (error instanceof Halt) return body(REFUSAL_STATUS.blocked, 'blocked', error.reason.message);
  if (!(error instanceof Error)) return null;
  if ('code' in error && DISK_FULL.includes(String(error.code))) {
    const message = say(
      'The server’s disk is full. Nothing was changed. Free some space and try again.',
      'サーバーのディスクに空きがありません。変更は行われていません。空きを作ってから再試行してください。',
    );
    return body(REFUSAL_STATUS.unavailable, 'unavailable', message);
  }
  const status =
    error instanceof HttpException ? error.getStatus() : 'statusCode' in error ? Number(error.statusCode) : 500;
  if (!(status >= 400 && status < 500)) return null;
  return body(status, ...(FRAMEWORK_REFUSALS[status] ?? ['invalid', say(error.message, error.message)]));
}

export function sendError(reply: FastifyReply, error: unknown, logger: Logger): void {
  const refusal = refusalBody(error);
  if (!refusal) logger.error({ err: error, route: reply.request.routeOptions.url }, 'A request failed');
  if (reply.raw.headersSent) return void reply.raw.destroy();
  const answer =
    refusal ??
    body(
      500,
      'internal',
      say(
        'Something went wrong. The server’s log has the cause.',
        '内部エラーが発生しました。原因はサーバーのログにあります。',
      ),
    );
  void reply.status(answer.status).removeHeader('content-disposition').type('application/json').send(answer);
}

/** Answers what Node refuses before it is a request, in the shape of every other refusal. */
export function sendProtocolError({ code, message }: NodeJS.ErrnoException, socket: Socket): void {
  const tooLong = say(
    `The address and headers are longer than ${maxHeaderSize} bytes.`,
    `アドレスとヘッダーの合計が ${maxHeaderSize} バイトを超えています。`,
  );
  const answer =
    code === 'HPE_HEADER_OVERFLOW' ? body(431, 'too_large', tooLong) : body(400, 'invalid', say(message, message));
  const text = JSON.stringify(answer);
  const head = `content-type: application/json\r\ncontent-length: ${Buffer.byteLength(text)}\r\nconnection: close`;
  if (socket.writable)
    socket.write(`HTTP/1.1 ${answer.status} ${STATUS_CODES[answer.status]}\r\n${head}\r\n\r\n${text}`);
  socket.destroy();
}

export function errorFilter(logger: Logger): ExceptionFilter {
  return {
    catch: (error: unknown, host: ArgumentsHost) => sendError(host.switchToHttp().getResponse(), error, logger),
  };
}
