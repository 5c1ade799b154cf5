/** A small invented project with no model, which has something for each kind of element that `map` proposes. */
import type { Files } from './modelFolder';

export const FERRY_PROJECT: Files = {
  'package.json': JSON.stringify({
    name: 'ferry',
    engines: { node: '>=20' },
    dependencies: { express: '5', pg: '8', 'never-imported': '1' },
    devDependencies: { vitest: '4' },
  }),
  Dockerfile: 'FROM node\n',
  'compose.yaml': [
    'services:',
    '  app: { build: ., image: harbour/ferry }',
    '  db: { image: "postgres:${VERSION:-16}" }',
    '  queue: { image: rabbitmq:4 }',
    '  proxy: { image: registry.test:5000/tools/caddy:2, ports: !override [80] }',
  ].join('\n'),
  'vitest.config.ts': "import 'vitest/config';",
  'src/main.ts': "import { serve } from './api/server';\nserve();",
  'src/api/server.ts':
    "import express from 'express';\nimport { book } from '../shared';\nexport const serve = () => express(book);",
  'src/api/server.test.ts': "import 'vitest';\nimport { book } from '../booking/book';\nbook();",
  'src/booking/book.ts':
    "/** Reserves a place on a crossing. It checks the weight first. */\nimport { save } from '../store/save';\nexport function book() { save(); }",
  'src/shared/index.ts': "export * from '../booking/book';",
  'src/store/save.ts': "import pg from 'pg';\nexport function save() { return pg; }",
  'src/ui/Timetable.tsx': 'export const Timetable = () => <p />;',
  'tests/timetable.test.tsx': "import { Timetable } from '../src/ui/Timetable';\nTimetable();",
  'tests/e2e/crossing.spec.ts': "import 'vitest';",
  'tests/store/fromOutside.test.ts': "import 'vitest';",
  'examples/quickstart.ts': "import '../src/main';",
};
