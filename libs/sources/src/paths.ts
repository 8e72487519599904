import { type Message, Refusal, SOURCE_LIMITS, say } from '@pxchat/contracts';

const LITTER = /(^|\/)__MACOSX(\/|$)|(^|\/)(\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*)$/i;

/** The one spelling of a path. Windows archivers write backslashes, and macOS decomposes が into か and a mark. */
export function normalizePath(path: string): string {
  const names = path.normalize('NFC').split(/[/\\]/);
  return names.filter((name) => name !== '' && name !== '.').join('/');
}

/** Why a path, as it was written, may not be used. */
export function pathFault(written: string): Message | null {
  const path = normalizePath(written);
  const names = path.split('/');
  if (/^([/\\]|[a-z]:)/i.test(written)) return say('is an absolute path', 'は絶対パスです');
  if (names.includes('..')) return say('has ".." in its path', 'のパスに「..」が含まれています');
  if (/\p{Cc}/u.test(path)) return say('has a control character in its name', 'の名前に制御文字が含まれています');
  const { pathBytes, nameBytes } = SOURCE_LIMITS;
  if (Buffer.byteLength(path) > pathBytes || names.some((name) => Buffer.byteLength(name) > nameBytes)) {
    return say(
      `has too long a name (at most ${nameBytes} bytes a name and ${pathBytes} a path)`,
      `の名前が長すぎます（名前は ${nameBytes} バイト、パスは ${pathBytes} バイトまで）`,
    );
  }
  return null;
}

/** A sentence about a path. JSON's escapes keep control characters off the terminal. */
export function about(path: string, fault: Message): Message {
  const quoted = JSON.stringify(path.slice(0, SOURCE_LIMITS.pathBytes));
  return say(`${quoted} ${fault.en}.`, `「${quoted.slice(1, -1)}」${fault.ja}。`);
}

/** A path that a user typed: `wiki`, `/wiki/` and `/sources/wiki` are the same. */
export function folderPath(typed = ''): string {
  const relative = typed.replace(/^\/sources(\/|$)|^\//, '');
  const fault = pathFault(relative);
  if (fault) throw new Refusal('invalid', about(typed, fault));
  return normalizePath(relative);
}

export function isWithin(folder: string, path: string): boolean {
  return folder === '' || path.startsWith(`${folder}/`);
}

export function isLitter(path: string): boolean {
  return LITTER.test(path);
}

interface Claim {
  path: string;
  isFolder: boolean;
}

/** Finds paths that could not lie side by side on every file system, so that a revision is the same on all. */
export class PathClaims {
  private readonly claims = new Map<string, Claim>();

  /** Claims a path and the folders above it. Returns the earlier path that stands in its way, if any. */
  claim(path: string, isFolder: boolean): string | null {
    const key = path.toUpperCase().toLowerCase();
    const earlier = this.claims.get(key);
    if (earlier) return earlier.isFolder && isFolder && earlier.path === path ? null : earlier.path;
    const slash = path.lastIndexOf('/');
    const obstacle = slash > 0 ? this.claim(path.slice(0, slash), true) : null;
    if (obstacle === null) this.claims.set(key, { path, isFolder });
    return obstacle;
  }
}
