import { configDefaults, defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: [
      'test/{unit,agents}/**/*.test.ts',
      ...(process.env.DRBOT_MODELS ? ['test/models/**/*.test.ts'] : []),
    ],
    exclude: [
      ...configDefaults.exclude,
      ...(process.platform === 'linux' ? [] : ['**/*.linux.test.ts']),
      // These rely on signals, `ps` and executable scripts throughout.
      ...(process.platform === 'win32' ? ['test/agents/**'] : []),
    ],
    globalSetup: ['test/support/buildSqlWorker.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
  },
});
