import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { breaks } from './breaks.mjs';
import { protocolSurface } from './protocolSurface.mjs';
import { manifestSurface, mcpSurface, optionSurface, resultSurface } from './surface.mjs';

const CHECKOUT = path.resolve('.');
const FIXTURES = path.resolve('test/fixtures');
const RELEASES = readdirSync(FIXTURES).filter((name) => name.startsWith('release-'));

it('knows the first release', () => {
  expect(RELEASES).toContain('release-0.1.0');
});

/**
 * The one field whose meaning has changed. In `find`'s `sources`, `line` stood beside a source file and was a line of
 * the model's file. It is now the symbol's line in the source file, and the old value is `modelLine`.
 */
function withModelLines(results) {
  const finds = Object.values(results).flatMap((byLine) =>
    Object.entries(byLine).filter(([line]) => line.startsWith('find ')),
  );
  for (const source of finds.flatMap(([, { json }]) => json?.sources ?? [])) {
    source.modelLine ??= source.line;
    if (source.state === undefined) delete source.line;
  }
  return results;
}

describe.each(RELEASES)('%s', (release) => {
  const sample = path.join(FIXTURES, release, 'sample');
  const recorded = (name) => JSON.parse(readFileSync(path.join(FIXTURES, release, `${name}.json`), 'utf8'));

  it('keeps its commands, views, settings and editor tools', () => {
    expect(breaks(recorded('manifest'), manifestSurface(CHECKOUT))).toEqual([]);
  });

  it('keeps its MCP tools and their inputs', async () => {
    expect(breaks(recorded('mcp'), await mcpSurface(CHECKOUT, sample))).toEqual([]);
  });

  it('keeps the options of each command', async () => {
    const options = recorded('options');
    expect(breaks(options, await optionSurface(CHECKOUT, Object.keys(options)))).toEqual([]);
  });

  it('keeps its JSON-RPC methods, fields and error codes', () => {
    expect(breaks(recorded('protocol'), protocolSurface(CHECKOUT))).toEqual([]);
  });

  it("keeps each query's JSON and exit code", async () => {
    expect(breaks(withModelLines(recorded('results')), await resultSurface(CHECKOUT, sample))).toEqual([]);
  }, 180_000);
});

describe('the comparison', () => {
  const released = { total: 1, items: [{ id: 'a' }], required: ['id'] };

  it('passes what is only added', () => {
    expect(breaks(released, { ...released, items: [{ id: 'a', state: 'ok' }], todo: [] })).toEqual([]);
  });

  it.each([
    [{ total: undefined }, '/total is gone'],
    [{ total: '1' }, '/total was 1, and is "1"'],
    [{ items: [{ id: 'b' }] }, '/items[0]/id was "a", and is "b"'],
    [{ items: [{}] }, '/items[0]/id is gone'],
    [{ required: ['id', 'at'] }, '/required was ["id"], and is ["id","at"]'],
  ])('fails %j', (change, message) => {
    expect(breaks(released, { ...released, ...change })).toEqual([message]);
  });
});
