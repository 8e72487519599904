import { Bash, InMemoryFs, MountableFs, OverlayFs, type CommandName } from 'just-bash';
import { serve } from './serve.ts';

export interface Command {
  command: string;
  sourcesDir: string | null;
  maxChars: number;
}

export interface Exit {
  stdout: string;
  stderr: string;
  exitCode: number;
}

/** Left out: what changes files, what tells the real date, and sqlite3, whose memory no thread limit bounds. */
const COMMANDS = (
  'awk base64 basename bash cat column comm cut diff dirname du echo egrep env expand expr false fgrep file find ' +
  'fold grep head help join jq ls md5sum nl od paste printf pwd rev rg sed seq sh sha1sum sha256sum sort stat ' +
  'strings tac tail tr tree true unexpand uniq wc which xan xargs yq'
).split(' ') as CommandName[];

const MAX_FILE_BYTES = 32 * 1024 * 1024;

/** The hardened profile's counts would refuse an ordinary pass over a large table; the deadline bounds time instead. */
const executionLimits = {
  maxStringLength: MAX_FILE_BYTES,
  maxOutputSize: 2 * MAX_FILE_BYTES,
  maxInputBytes: 4 * MAX_FILE_BYTES,
  maxLiveBytes: 8 * MAX_FILE_BYTES,
  maxArrayElements: 1_000_000,
  maxAwkIterations: 1_000_000,
  maxWorkUnits: 10_000_000,
};

serve(async ({ command, sourcesDir, maxChars }: Command): Promise<Exit> => {
  // Outside /sources there is only this call's own memory, which gives the shell its /dev/null.
  const fs = new MountableFs({ base: new InMemoryFs({}, { maxTotalBytes: MAX_FILE_BYTES }) });
  if (sourcesDir !== null) {
    const options = { root: sourcesDir, mountPoint: '/', readOnly: true, maxFileReadSize: MAX_FILE_BYTES };
    fs.mount('/sources', new OverlayFs(options));
  }
  const bash = new Bash({
    fs,
    cwd: '/sources',
    commands: COMMANDS,
    executionLimitProfile: 'hardened',
    executionLimits,
  });
  const { stdout, stderr, exitCode } = await bash.exec(command);
  return { stdout: stdout.slice(0, maxChars), stderr: stderr.slice(0, maxChars), exitCode };
});
