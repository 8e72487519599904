import { Refusal, say } from '@pxchat/contracts';
import { invalid, quote } from '../problems';

const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };
const LIKELY = 'shift_jis, euc-jp, windows-1252, utf-16le';

export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string {
  const start = Buffer.from(bytes.subarray(0, 3)).toString('hex');
  const label = Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark))?.[1] ?? encoding;
  try {
    return new TextDecoder(label, { fatal: true }).decode(bytes);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_ENCODING_NOT_SUPPORTED') {
      throw invalid(
        `${quote(label)} is not a known encoding. Likely values of --encoding: ${LIKELY}.`,
        `${quote(label)} は不明な文字コードです。--encoding には ${LIKELY} などを指定してください。`,
      );
    }
    throw new Refusal(
      'undecodable',
      say(
        `The file is not valid ${label} text. Save it as UTF-8, or name its encoding with --encoding (likely values: ${LIKELY}).`,
        `ファイルを ${label} として読めません。UTF-8 で保存し直すか、--encoding で文字コード（${LIKELY} など）を指定してください。`,
      ),
    );
  }
}
