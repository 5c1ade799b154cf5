import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: [
      'test/{unit,agents}/**/*.test.ts',
      ...(process.env.DRBOT_MODELS ? ['test/models/**/*.test.ts'] : []),
    ],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
  },
});
