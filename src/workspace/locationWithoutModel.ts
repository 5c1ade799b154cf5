/** A location for a folder that has no model yet. */
import path from 'node:path';
import type { ModelLocation } from './location';

/** Returns where a model of `folder` would be. It loads as an empty model until its manifest is written. */
export function locationWithoutModel(folder: string): ModelLocation {
  const manifest = path.join(folder, 'documentation-robotics', 'model', 'manifest.yaml');
  return { root: folder, manifest, folder, escapes: false };
}
