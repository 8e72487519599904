export function presetsPath(slug: string): string {
  return `/evals/presets?suite=${encodeURIComponent(slug)}`;
}

export function presetPath(slug: string, id = 'new'): string {
  return `/evals/presets/${encodeURIComponent(slug)}/${id}`;
}
