import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../../support/modelFolder';

it('says so where unshare is refused, and still empties the environment', () => {
  const bin = folderWith({ unshare: '#!/bin/sh\necho "Operation not permitted" >&2\nexit 1\n' });
  chmodSync(path.join(bin, 'unshare'), 0o755);
  const env = { PATH: `${bin}:${process.env.PATH}`, HOME: bin, ANTHROPIC_API_KEY: 'not-for-tests' };
  const command = ['scripts/isolated.mjs', process.execPath, '-p', 'JSON.stringify(process.env)'];

  const { status, stdout, stderr } = spawnSync(process.execPath, command, { env, encoding: 'utf8' });

  expect(status).toBe(0);
  expect(stderr).toContain('The network cannot be cut off here (Operation not permitted)');
  expect(stderr).toContain('apparmor_restrict_unprivileged_userns');
  expect(JSON.parse(stdout)).not.toHaveProperty('ANTHROPIC_API_KEY');
  expect(JSON.parse(stdout).HOME).toContain('drbot-home-');
});
