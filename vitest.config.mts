import { configDefaults, defineConfig } from 'vitest/config';

/** Each has a process to itself, as it replaces modules or Node's own functions, or loads Mermaid. */
const ISOLATED = ['test/unit/diagram/{state,mermaid}.test.ts', 'test/unit/proposals/writing.test.ts'];

const EXCLUDED = [
  ...configDefaults.exclude,
  ...(process.platform === 'linux' ? [] : ['**/*.linux.test.ts']),
  // These rely on signals, `ps` and executable scripts throughout.
  ...(process.platform === 'win32' ? ['test/agents/**'] : []),
];

const OPTIONS = { testTimeout: 60_000, hookTimeout: 60_000, restoreMocks: true, unstubEnvs: true };

export default defineConfig({
  test: {
    globalSetup: ['test/support/buildSqlWorker.ts'],
    maxWorkers: 2,
    projects: [
      {
        test: {
          ...OPTIONS,
          name: 'shared',
          include: [
            'test/{unit,agents}/**/*.test.ts',
            ...(process.env.DRBOT_MODELS ? ['test/models/**/*.test.ts'] : []),
          ],
          exclude: [...EXCLUDED, ...ISOLATED],
          // Loading the source again for each file takes longer than most files' tests.
          isolate: false,
        },
      },
      { test: { ...OPTIONS, name: 'isolated', include: ISOLATED } },
    ],
  },
});
