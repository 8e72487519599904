/** How a number in a cell becomes text. Only formats that change what the number means are applied. */
export type NumberFormat = (value: number, stored: string) => string;

const DAY_MS = 86_400_000;
const DAYS_TO_1970 = { 1900: 25_569, 1904: 24_107 };

/** The built-in formats of ECMA-376 §18.8.30 that matter here; 27 to 36 and 50 to 58 are the Japanese ones. */
function builtInCode(id: number): string {
  if (id === 9 || id === 10) return '0%';
  if (id === 46) return '[h]:mm';
  if ((id >= 18 && id <= 21) || [32, 33, 45, 47].includes(id)) return 'h:mm';
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'yyyy' : 'General';
}

/** Excel shows 15 digits; the rest is the noise of binary fractions. Whole numbers keep every stored digit. */
function general(value: number, stored: string): string {
  return /^-?\d+$/.test(stored) ? stored : String(Number(value.toPrecision(15)));
}

function clock(days: number): string {
  const seconds = Math.round(Math.abs(days) * 86_400);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const text = parts.map((part) => String(part).padStart(2, '0')).join(':');
  return (days < 0 ? '-' : '') + text.replace(/:00$/, '');
}

/** A code such as a postcode: its digits fill the zeros of `000-0000` from the right, and the first takes any more. */
function masked(digits: string, format: string): string {
  const parts = format.match(/"[^"]*"|\[[^\]]*\]|[\\_*].|./gs) ?? [];
  const places = parts.filter((part) => part === '0').length;
  const padded = digits.padStart(places, '0');
  const fillers = [padded.slice(0, 1 - places), ...padded.slice(1 - places)];
  return parts.map((part) => (part === '0' ? fillers.shift() : part.replace(/^[[_*].*|^\\|"/gs, ''))).join('');
}

export function isoDate(timestamp: string): string {
  return timestamp.replace(/(?:\.0+)?Z?$/, '').replace(/T00:00:00$/, '');
}

export function numberFormat(id: number, custom: string | undefined, epoch: 1900 | 1904): NumberFormat {
  const [positive = ''] = (custom ?? builtInCode(id)).split(';');
  const code = positive.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|am\/pm/gi, '');
  if (/[yd]|m{3}|^m+$|ge/i.test(code)) {
    return (value, stored) => {
      const date = new Date(Math.round(((value - DAYS_TO_1970[epoch]) * DAY_MS) / 1000) * 1000);
      return Number.isNaN(date.getTime()) ? stored : isoDate(date.toISOString());
    };
  }
  if (/[hs]/i.test(code)) return clock;
  if (code.includes('%')) return (value) => `${general(value * 100, '')}%`;
  if (!/^[-() ]*0[-() ]*0[-0() ]*$/.test(code)) return general;
  return (value, stored) => (/^\d+$/.test(stored) ? masked(stored, positive) : general(value, stored));
}
