import { read } from '@pxchat/client';
import type { Preset, RunSettings } from '@pxchat/contracts';
import type { Command } from 'commander';
import { readDocument } from '../files';
import { SUITE } from '../options';
import {
  type SettingsFlags,
  settingsOf,
  type VariantFlags,
  variantsOf,
  withSettingsFlags,
  withVariantFlags,
} from '../runs/settings';
import { fields, table } from '../text';
import type { Register } from '.';

interface PresetFlags extends SettingsFlags, VariantFlags {
  suite: string;
  file?: string;
  rename?: string;
}

function withPresetFlags(command: Command): Command {
  command.option('--file <file>', 'all of its settings, in JSON or YAML; flags win');
  return withVariantFlags(withSettingsFlags(command));
}

async function laidOver(saved: RunSettings, flags: PresetFlags): Promise<RunSettings> {
  const base = flags.file ? await readDocument<RunSettings>(flags.file) : saved;
  const changes = settingsOf(flags);
  const variants = flags.agent || flags.model ? variantsOf(flags, base.variants) : base.variants;
  return { ...base, ...changes, variants, gate: { ...base.gate, ...changes.gate } };
}

function presetTable(presets: Preset[]): string {
  return table(presets, {
    SUITE: ({ suite }) => suite,
    NAME: ({ name }) => name,
    BASELINE: ({ baselineRunId }) => baselineRunId,
    SETTINGS: ({ settings }) => JSON.stringify(settings),
  });
}

function presetFields({ settings, ...preset }: Preset): string {
  return fields({ ...preset, ...settings });
}

export const register: Register = (program, cli) => {
  const group = program.command('presets').description('saved run settings; "pxeval run --preset" starts one');
  const command = (usage: string, description: string): Command =>
    group
      .command(usage)
      .description(description)
      .requiredOption(...SUITE);
  const of = (slug: string, name: string): { params: { path: { slug: string; name: string } } } => ({
    params: { path: { slug, name } },
  });
  const get = async (slug: string, name: string): Promise<Preset> =>
    (await read((await cli.api()).GET('/api/suites/{slug}/presets/{name}', of(slug, name)))) as Preset;

  group
    .command('list')
    .description('list presets')
    .option('--suite <slug>', 'only this suite’s')
    .action(async ({ suite: slug }: { suite?: string }) => {
      const api = await cli.api();
      const request = slug
        ? api.GET('/api/suites/{slug}/presets', { params: { path: { slug } } })
        : api.GET('/api/presets');
      cli.print((await read(request)) as Preset[], presetTable);
    });

  command('get <name>', 'show a preset').action(async (name: string, { suite }: PresetFlags) =>
    cli.print(await get(suite, name), presetFields),
  );

  withPresetFlags(command('add <name>', 'save a preset')).action(async (name: string, flags: PresetFlags) => {
    const request = { params: { path: { slug: flags.suite } }, body: { name, settings: await laidOver({}, flags) } };
    const preset = await read((await cli.api()).POST('/api/suites/{slug}/presets', request));
    cli.print(preset, () => `Added the preset "${name}".`);
  });

  withPresetFlags(command('edit <name>', 'change a preset'))
    .option('--rename <name>', 'its new name')
    .action(async (name: string, flags: PresetFlags) => {
      const body = { name: flags.rename, settings: await laidOver((await get(flags.suite, name)).settings, flags) };
      const api = await cli.api();
      const preset = await read(api.PATCH('/api/suites/{slug}/presets/{name}', { ...of(flags.suite, name), body }));
      cli.print(preset as Preset, presetFields);
    });

  command('unpin <name>', 'let a preset use its suite’s baseline').action(async (name: string, flags: PresetFlags) => {
    const api = await cli.api();
    const preset = await read(api.DELETE('/api/suites/{slug}/presets/{name}/baseline', of(flags.suite, name)));
    cli.print(preset, () => `The preset "${name}" has no baseline of its own.`);
  });

  command('delete <name>', 'delete a preset and its schedules').action(async (name: string, flags: PresetFlags) => {
    const done = await read((await cli.api()).DELETE('/api/suites/{slug}/presets/{name}', of(flags.suite, name)));
    cli.print(done, () => `Deleted the preset "${name}".`);
  });
};
