// What esbuild must do otherwise than by default, mostly so that a program has less to load when it starts.
import { existsSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { omit } from 'es-toolkit';
import type { Plugin } from 'esbuild';
import { ROOT } from '../bin/lib/checkout.js';

/** Nest finds a class's dependencies in decorator metadata, which esbuild cannot emit. */
export const decoratorMetadata: Plugin = {
  name: 'decorator-metadata',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = readFileSync(path, 'utf8');
      if (!/^\s*@[A-Z]\w*\(/m.test(source)) return undefined;
      const { transform } = await import('@swc/core');
      const { code } = await transform(source, { filename: path, configFile: '.swcrc', sourceMaps: false });
      return { contents: code, loader: 'js' };
    });
  },
};

/** An `import` of one of Node's own modules runs all its lazy getters, and those of `node:http` load all of `fetch`. */
export const requiredBuiltins: Plugin = {
  name: 'required-builtins',
  setup(bundler) {
    bundler.onResolve({ filter: /^[a-z][\w:/]*$/ }, ({ path, kind }) =>
      isBuiltin(path) && kind === 'import-statement' ? { path, namespace: 'builtin', sideEffects: false } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = require('${path}');`,
    }));
  },
};

/** Leaves out each file of these libraries that nothing uses, so that importing `say` does not load zod. */
export function onlyWhatIsUsed(libraries: string[]): Plugin {
  const folders = libraries.map((name) => join(ROOT, 'libs', name, 'src'));
  return {
    name: 'only-what-is-used',
    setup(bundler) {
      bundler.onResolve({ filter: /^(@pxchat\/|\.\/)/ }, ({ path, resolveDir }) => {
        const file = path.startsWith('.')
          ? join(resolveDir, `${path}.ts`)
          : join(ROOT, path.replace('@pxchat', 'libs'), 'src/index.ts');
        return folders.includes(dirname(file)) && existsSync(file) ? { path: file, sideEffects: false } : undefined;
      });
    },
  };
}

/** TypeORM loads a driver for every database that it knows. */
export const twoDatabaseDrivers: Plugin = {
  name: 'two-database-drivers',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/[\w-]+\/\w+Driver$/ }, ({ path, importer }) =>
      importer.endsWith('DriverFactory.js') && !/^\.\/(postgres|better-sqlite3)\//.test(path)
        ? { path, namespace: 'empty' }
        : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '' }));
  },
};

export const temporalSdk: Plugin = {
  name: 'temporal-sdk',
  setup(bundler) {
    // This one file finds the native code, in its own folder.
    bundler.onResolve({ filter: /^\.\/common$/ }, ({ resolveDir }) =>
      resolveDir.endsWith('core-bridge') ? { path: '@temporalio/core-bridge/common.js', external: true } : undefined,
    );
    // Every thread builds all of Temporal's message types. Half are Temporal Cloud's, or notes on its HTTP routes.
    bundler.onLoad({ filter: /@temporalio.proto.protos.json-module\.js$/ }, async ({ path }) => {
      const { default: root } = await import(pathToFileURL(path).href);
      const { nested } = root.toJSON();
      delete nested.temporal.nested.api.nested.cloud;
      const types = JSON.stringify(nested, (_, value) =>
        value?.requestType ? omit(value, ['options', 'parsedOptions']) : value,
      );
      return {
        contents: `module.exports = new (require('protobufjs/light').Root)().addJSON(JSON.parse(${JSON.stringify(types)}));`,
      };
    });
  },
};

/** Pi's chat completions get `chat-client.ts` in place of OpenAI's client. */
export const ownChatClient: Plugin = {
  name: 'own-chat-client',
  setup(bundler) {
    bundler.onResolve({ filter: /^openai$/ }, ({ importer }) =>
      importer.endsWith('openai-completions.js') ? { path: join(ROOT, 'libs/models/src/chat-client.ts') } : undefined,
    );
  },
};
