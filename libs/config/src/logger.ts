import { type Logger, pino } from 'pino';

export type { Logger };

/** JSON lines on standard output, at the level of `PXCHAT_LOG_LEVEL`. */
export function createLogger(name: string): Logger {
  return pino({ name, level: process.env.PXCHAT_LOG_LEVEL || 'info' });
}
