/** DR's layers, and the spellings that folders, manifests and ids have used for them. */
import type { Layer } from './types';

const TABLE = [
  ['motivation', 'Motivation', 'why: goals, principles, requirements and constraints', 'ArchiMate'],
  [
    'business',
    'Business',
    'what the organisation does: capabilities, processes, services and actors',
    'ArchiMate',
  ],
  [
    'product',
    'Product',
    'for whom, and when: personas, features and milestones',
    'ArchiMate strategy and product management',
  ],
  [
    'security',
    'Security',
    'who may, and against what: actors, roles, policies and threats',
    'NIST SP 800-53',
  ],
  ['application', 'Application', 'how: components, services, interfaces and events', 'ArchiMate'],
  ['technology', 'Technology', 'on what: platforms, frameworks and infrastructure', 'ArchiMate'],
  ['api', 'API', 'contracts: operations, responses and servers', 'OpenAPI 3.0'],
  ['data-model', 'Data Model', 'structure: schemas and properties', 'JSON Schema draft 7'],
  [
    'data-store',
    'Data Store',
    'persistence: databases, collections and indexes',
    'SQL DDL, widened to any store',
  ],
  ['ux', 'UX', 'experience: views, components and states', 'HTML'],
  ['navigation', 'Navigation', 'flow: routes, guards and flows', 'multi-modal routing'],
  ['apm', 'APM', 'observation: traces, metrics, logs and alerts', 'OpenTelemetry'],
  ['testing', 'Testing', 'verification: coverage targets, partitions and test sketches', 'IEEE 829'],
] as const;

/** All 13 layers, top to bottom. Specs before 0.9 lack `product`. */
export const BUILT_IN_LAYERS: readonly Layer[] = TABLE.map(([id, title, purpose, standard]) => ({
  id,
  title,
  purpose,
  standard,
}));

const RANKS = new Map(BUILT_IN_LAYERS.map((layer, rank) => [layer.id, rank]));
const OLD_PREFIX = /^(data_model|datastore)\./;

export function isBuiltInLayer(id: string): boolean {
  return RANKS.has(id);
}

/** Whether a folder is named as `dr` names a layer's, such as `05_application`. */
export function isLayerFolderName(name: string): boolean {
  return /^\d+[_-]/.test(name) && isBuiltInLayer(canonicalLayer(name));
}

/** Sorts top to bottom, with layers from newer specs last. */
export function layerRank(id: string): number {
  return RANKS.get(id) ?? RANKS.size;
}

/** Today's name for a layer, from any spelling or from its folder's name. */
export function canonicalLayer(spelling: string): string {
  const name = spelling
    .trim()
    .replace(/^\d+[_-]/, '')
    .toLowerCase();
  const store = /^data[ _-]?(model|store)$/.exec(name);
  return store ? `data-${store[1] ?? ''}` : name;
}

/** The form in which two spellings of one id are equal. */
export function canonicalId(id: string): string {
  return id.replace(OLD_PREFIX, (prefix) => (prefix === 'datastore.' ? 'data-store.' : 'data-model.'));
}

/** The layer that text of the form `layer.type.slug` begins with, whether or not there is such a layer. */
export function layerPrefix(text: string): string | undefined {
  const prefix = /^([a-z][a-z_-]*)\.[^\s./]+\.\S+$/.exec(text)?.[1];
  return prefix === undefined || RANKS.has(prefix) ? prefix : canonicalLayer(prefix);
}

/** Whether text has the form `layer.type.slug`, in any letter case, for this layer or one that DR has. */
export function isDottedId(text: string, layer: string): boolean {
  const prefix = layerPrefix(text) ?? layerPrefix(text.toLowerCase());
  return prefix !== undefined && (prefix === layer || isBuiltInLayer(prefix));
}
