import { expect, it } from 'vitest';
import { MANIFEST, MODEL, folderWith, serviceFor } from '../../support/modelFolder';

it('keeps huge and hostile text within a page, and pages through everything', async () => {
  const huge = `\x1b[31m${'語'.repeat(20_000)}`;
  const ids = Array.from({ length: 120 }, (_, n) => `api.operation.${'語'.repeat(80)}-${n}`);
  const elements = Object.fromEntries(ids.map((id) => [id, { id, name: huge.slice(0, 900), uses: 'hub' }]));
  const hub = {
    id: 'hub',
    name: huge,
    description: huge,
    ...Object.fromEntries(ids.map((id) => [id, huge.slice(0, 900)])),
  };
  const service = serviceFor(
    folderWith({ ...MANIFEST, [`${MODEL}/07_api/a.yaml`]: JSON.stringify({ hub, ...elements }) }),
  );
  for (const [name, input] of Object.entries({
    list: {},
    find: { id: 'hub' },
    impact: { id: 'hub' },
    search: { query: '語語' },
  })) {
    let seen = '';
    for (let offset: string | undefined = '0'; offset !== undefined;) {
      const { text }: { text: string } = await service.query(name, { ...input, limit: 500, offset });
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(16_000);
      expect(text).not.toContain('\x1b');
      seen += text;
      offset = /repeat with offset (\d+)/.exec(text)?.[1];
    }
    expect(
      ids.filter((id) => !seen.includes(`${id} `)),
      name,
    ).toEqual([]);
  }
});
