import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { test } from 'vitest';
import { expectRecoveryFromBadDisk } from './badDisk';

test('a disk that is full warns once, the chat goes on, and all is saved once it can be', () =>
  expectRecoveryFromBadDisk((folder, id) => {
    mkdirSync(folder);
    symlinkSync('/dev/full', path.join(folder, `${id}.jsonl`));
  }));
