import { createTheme, type CSSVariablesResolver, type MantineColorsTuple } from '@mantine/core';

function shades(list: string): MantineColorsTuple {
  return list.split(' ').map((hex) => `#${hex}`) as unknown as MantineColorsTuple;
}

const SANS =
  "'Inter Variable', 'Hiragino Sans', 'Noto Sans JP', 'Noto Sans CJK JP', 'Yu Gothic UI', Meiryo, system-ui, sans-serif";

// Shade 7 of each colour holds white text, and reads as text on white, at WCAG AA.
const blue = shades('f1f5fd e2eafb c9d8f7 a9c1f2 8cabee 6389e2 456fd4 2f56b8 284896 223b78');

export const theme = createTheme({
  fontFamily: SANS,
  fontFamilyMonospace: "ui-monospace, SFMono-Regular, Menlo, Consolas, 'Liberation Mono', monospace",
  black: '#181c25',
  primaryColor: 'blue',
  primaryShade: 7,
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  colors: {
    blue,
    gray: shades('f7f8fa eff1f4 e4e7ec d9dde4 c3c9d3 9aa3b2 6b7484 555e6e 3c4453 272d39'),
    dark: shades('e3e6ec c2c8d3 9ba4b4 6e7789 363d4b 2a303c 20252f 181c24 11141a 0b0d12'),
    green: shades('eefaf3 d9f3e4 b3e6ca 82d4a9 55c48d 2fab70 1c9059 14744a 115d3c 0f4c32'),
    red: shades('fef3f2 fde4e1 fbcbc5 f8a99f f58a7e e85d4e d63f30 b52c20 94261d 7a231c'),
    yellow: shades('fffaea fdf0c8 fbe08f f8cb57 f2b62f dd9a12 b97809 8f5a08 74480d 5f3b0f'),
    orange: shades('fff6ed ffe9d3 fed2a8 fdb474 fb9a4b ee7a1d d35f0d a8470c 873a11 6e3112'),
    violet: shades('f7f4fe eee8fd ded3fb c8b5f7 b39af2 9572e8 7f54d9 6a3fbf 57359c 482e7e'),
    teal: shades('edfafb d3f2f5 abe4ea 76cfda 46b8c8 249db0 1a8296 176a7b 185765 184955'),
  },
  fontSizes: { xs: '0.75rem', sm: '0.875rem', md: '0.9375rem', lg: '1.0625rem', xl: '1.25rem' },
  headings: {
    fontFamily: SANS,
    fontWeight: '650',
    sizes: {
      h1: { fontSize: '1.5rem', lineHeight: '1.3' },
      h2: { fontSize: '1rem', lineHeight: '1.4' },
      h3: { fontSize: '0.875rem', lineHeight: '1.4' },
    },
  },
  components: {
    Anchor: { defaultProps: { inherit: true } },
    Badge: {
      defaultProps: { variant: 'light', radius: 'sm' },
      styles: {
        root: { textTransform: 'none', letterSpacing: 0, fontWeight: 600, fontSize: '0.75rem', paddingInline: 7 },
      },
    },
    Paper: { defaultProps: { radius: 10 } },
    Table: { defaultProps: { verticalSpacing: 10, horizontalSpacing: 'md' } },
    Tooltip: { defaultProps: { multiline: true, maw: 320, events: { hover: true, focus: true, touch: true } } },
    Menu: { defaultProps: { shadow: 'md', position: 'bottom-end', withInitialFocusPlaceholder: false } },
    Modal: { styles: { title: { fontWeight: 650 } } },
    Drawer: { defaultProps: { position: 'right' }, styles: { title: { fontWeight: 650 } } },
  },
});

const TINTED = ['blue', 'gray', 'green', 'red', 'yellow', 'orange', 'violet', 'teal'];

/** Mantine's own dark tints are darker than our cards, so a badge would read as a hole. */
function darkTints(color: string): [name: string, value: string][] {
  const name = `--mantine-color-${color}`;
  const tint = (share: number): string => `color-mix(in srgb, var(${name}-5) ${share}%, var(--mantine-color-dark-7))`;
  return [
    [`${name}-light`, tint(20)],
    [`${name}-light-hover`, tint(28)],
    [`${name}-light-color`, `var(${name}-2)`],
  ];
}

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--app-canvas': 'var(--mantine-color-gray-0)',
    '--app-inset': 'var(--mantine-color-gray-0)',
    '--app-line': 'var(--mantine-color-gray-2)',
    '--app-track': 'var(--mantine-color-gray-2)',
    '--app-thumb': 'var(--mantine-color-white)',
    '--mantine-color-dimmed': 'var(--mantine-color-gray-7)',
    '--mantine-color-anchor': 'var(--mantine-color-blue-7)',
    '--mantine-color-error': 'var(--mantine-color-red-7)',
    '--mantine-color-placeholder': 'var(--mantine-color-gray-6)',
  },
  dark: {
    ...Object.fromEntries(TINTED.flatMap(darkTints)),
    '--app-canvas': 'var(--mantine-color-dark-8)',
    '--app-inset': 'var(--mantine-color-dark-6)',
    '--app-line': 'var(--mantine-color-dark-5)',
    '--app-track': 'var(--mantine-color-dark-6)',
    '--app-thumb': 'var(--mantine-color-dark-4)',
    '--mantine-color-error': 'var(--mantine-color-red-4)',
    '--mantine-color-placeholder': 'var(--mantine-color-dark-2)',
  },
});
