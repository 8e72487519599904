import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const TESTS = ['**/*.spec.ts', 'e2e/**'];
const FRAMEWORKS = ['@nestjs/*', 'fastify', '@fastify/*', '@temporalio/*', 'commander', 'cli-progress'];

/** Who may import whom. Tests may also use `libs/testing`. */
function boundaries(extra) {
  const libraries = ['type:pure', 'type:lib', ...extra];
  const depConstraints = [
    { sourceTag: 'type:pure', onlyDependOnLibsWithTags: ['type:pure', ...extra], bannedExternalImports: FRAMEWORKS },
    { sourceTag: 'type:lib', onlyDependOnLibsWithTags: libraries, bannedExternalImports: FRAMEWORKS },
    { sourceTag: 'type:client', onlyDependOnLibsWithTags: ['type:pure', ...extra] },
    { sourceTag: 'type:temporal', onlyDependOnLibsWithTags: libraries },
    { sourceTag: 'type:testing', onlyDependOnLibsWithTags: [...libraries, 'type:client'] },
    { sourceTag: 'type:web', onlyDependOnLibsWithTags: ['type:pure', 'type:client', ...extra] },
    { sourceTag: 'type:app', onlyDependOnLibsWithTags: [...libraries, 'type:client', 'type:temporal'] },
  ];
  return { '@nx/enforce-module-boundaries': ['error', { depConstraints, checkDynamicDependenciesExceptions: ['.*'] }] };
}

export default defineConfig(
  globalIgnores(['dist', '.nx', '.pxchat', '**/*.generated.*']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, plugins: { '@nx': nx }, rules: boundaries([]) },
  { files: ['**/*.ts', '**/*.tsx'], extends: [ts.configs.strict] },
  {
    files: ['**/*.ts', '**/*.tsx'],
    ignores: TESTS,
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
      'max-lines': ['error', 400],
    },
  },
  { rules: { eqeqeq: 'error' } },
  {
    files: ['**/*.ts', '**/*.tsx'],
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  { files: ['**/*.tsx'], extends: [reactHooks.configs.flat.recommended] },
  { files: [...TESTS, 'bench/**'], rules: boundaries(['type:testing']) },
);
