import { useFormat } from '../../shared';

const UNITS = ['B', 'KB', 'MB', 'GB'];

export function useSize(): (bytes: number) => string {
  const format = useFormat();
  return (bytes) => {
    const step = Math.max(
      0,
      UNITS.findLastIndex((_, power) => bytes >= 1024 ** power),
    );
    return `${format.number(bytes / 1024 ** step, Math.min(step, 1))} ${UNITS[step]}`;
  };
}
