/** @type {import('jest').Config} */
export default {
  roots: ['apps', 'libs', 'temporal', 'e2e'],
  testMatch: ['**/*.spec.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': '@swc/jest' },
  moduleNameMapper: {
    '^openai$': '<rootDir>/libs/models/src/openai.fixture.ts',
    '^@pxchat/temporal$': '<rootDir>/temporal/src/index.ts',
    '^@pxchat/(.+)$': '<rootDir>/libs/$1/src/index.ts',
  },
  testTimeout: 120_000,
  // A test that fails before it closes its server must not hang the whole command.
  forceExit: true,
  maxWorkers: 2,
  workerIdleMemoryLimit: '1GB',
};
