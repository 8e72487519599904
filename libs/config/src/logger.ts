import { destination, type Logger, pino } from 'pino';

export type { Logger };

const UNWRITTEN_BYTES = 8 * 1024 * 1024;

/** JSON lines on standard output, at the level of `PXCHAT_LOG_LEVEL`. */
export function createLogger(name: string): Logger {
  // A log that cannot be written, as on a full disk, must not take the process down or fill its memory.
  const output = destination({ sync: true, maxLength: UNWRITTEN_BYTES }).on('error', () => undefined);
  return pino({ name, level: process.env.PXCHAT_LOG_LEVEL || 'info' }, output);
}
