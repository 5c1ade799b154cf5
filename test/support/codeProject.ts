/** A small model beside its code, for the tests of drift and sync. */
import { folderWith, MANIFEST, MODEL, type Files } from './modelFolder';

const LAYER_FOLDERS = {
  motivation: '01_motivation',
  application: '04_application',
  'data-model': '07_data-model',
  testing: '12_testing',
};

/** The id of a service, which most elements of these tests are. */
export const service = (slug: string) => `application.applicationservice.${slug}`;

/** `elements` maps each id to its sources, as `file` or `file symbol`. Each link is `source predicate target`. */
export function modelFiles(elements: Record<string, string[]>, links: string[] = []): Files {
  const files: Record<string, string> = { ...MANIFEST };
  for (const [id, sources] of Object.entries(elements)) {
    const [layer, type, slug] = id.split('.');
    const locations = sources.map((source) => {
      const [, file, symbol] = /^(\S+) ?(.*)$/.exec(source)!;
      return `      - file: "${file}"\n${symbol ? `        symbol: "${symbol}"\n` : ''}`;
    });
    const reference = `  source_reference:\n    provenance: manual\n    locations:\n${locations.join('')}`;
    const file = `${MODEL}/${LAYER_FOLDERS[layer as keyof typeof LAYER_FOLDERS]}/${type}.yaml`;
    const entry = `${id}:\n  path: ${id}\n  spec_node_id: ${layer}.${type}\n  type: ${type}\n  layer_id: ${layer}\n  name: ${slug}\n`;
    files[file] = (files[file] ?? '') + entry + (sources.length > 0 ? reference : '');
  }
  const rows = links
    .map((link) => link.split(' '))
    .map(
      ([source, predicate, target]) =>
        `- source: ${source}\n  target: ${target}\n  predicate: ${predicate}\n`,
    );
  return rows.length > 0 ? { ...files, [`${MODEL}/relationships.yaml`]: rows.join('') } : files;
}

export function codeProject(code: Files, elements: Record<string, string[]>, links: string[] = []): string {
  return folderWith({ ...code, ...modelFiles(elements, links) });
}
