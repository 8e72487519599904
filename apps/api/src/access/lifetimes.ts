const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;

/** In milliseconds. `docs/access.md` lists them for users. */
export const LIFETIMES = {
  session: 30 * DAY_MS,
  ownLink: DAY_MS,
  invitation: 7 * DAY_MS,
  providerSignIn: 10 * MINUTE_MS,
  cliCode: MINUTE_MS,
  cliKey: 30 * DAY_MS,
} as const;

export function fromNow(ms: number): string {
  return new Date(Date.now() + ms).toISOString();
}
