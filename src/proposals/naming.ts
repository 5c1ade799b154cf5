/** The ids and file names that `dr` gives. */
import { BUILT_IN_LAYERS } from '../model/layers';

/** The first words of the types that have several, for when no spec says where a type's words part. */
const FIRST_WORDS =
  /^(application|business|technology|system|security|navigation|object|metric|action|data(?!base)|testcoverage|testcase)(?=[a-z]{4})/;

/** "PostgreSQL" gives `postgre-sql`. A name with no ASCII letter or digit gives an empty slug. */
export function slugOf(name: string): string {
  const words = name.replace(/[\s_]+/g, '-').replace(/(?<=[a-z])(?=[A-Z])/g, '-');
  const kept = words.toLowerCase().replace(/[^a-z0-9-]/g, '');
  return kept.split('-').filter(Boolean).join('-');
}

export function elementId(layer: string, type: string, name: string): string {
  return `${layer}.${type}.${slugOf(name)}`;
}

/** `title` is the spec's, such as `ApplicationService`. */
export function typeFileName(type: string, title: string | undefined): string {
  if (title === undefined || title.toLowerCase() === title) {
    return `${type.replace(FIRST_WORDS, '$1_').replace(/^test(?=coverage_|case_)/, 'test_')}.yaml`;
  }
  const words = title.split(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[^A-Za-z\d]+/);
  return `${words.join('_').toLowerCase()}.yaml`;
}

/** Returns a layer's place from 1. Specs before 0.9 have no product layer, so later layers come one sooner. */
export function layerNumber(layer: string, hasProductLayer: boolean): number {
  const layers = BUILT_IN_LAYERS.filter(({ id }) => hasProductLayer || id !== 'product');
  const index = layers.findIndex(({ id }) => id === layer);
  return (index < 0 ? layers.length : index) + 1;
}

export function layerFolderName(layer: string, hasProductLayer: boolean): string {
  return `${String(layerNumber(layer, hasProductLayer)).padStart(2, '0')}_${layer}`;
}
