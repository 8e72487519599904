import { Text, type MantineSize } from '@mantine/core';
import { IconArrowDownRight, IconArrowUpRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface DeltaProps {
  value: number;
  /** For measures such as cost, where less is better. */
  lowerIsBetter?: boolean;
  size?: MantineSize;
  children: string;
}

/** A difference: the arrow says which way it went, and the colour whether that is good. */
export function Delta({ value, lowerIsBetter = false, size = 'sm', children }: DeltaProps): ReactNode {
  const Arrow = value > 0 ? IconArrowUpRight : IconArrowDownRight;
  const color = `var(--mantine-color-${value < 0 === lowerIsBetter ? 'green' : 'red'}-text)`;
  return (
    <Text span size={size} fw={600} c={value === 0 ? 'dimmed' : color} textWrap="nowrap">
      {value !== 0 && <Arrow size="1em" aria-hidden style={{ marginRight: 2, verticalAlign: '-0.12em' }} />}
      {children}
    </Text>
  );
}
