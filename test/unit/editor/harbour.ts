import path from 'node:path';
import { onTestFinished } from 'vitest';
import { LocalModelService } from '../../../src/service/localService';
import type { ServiceOptions } from '../../../src/service/modelService';
import { emptyWorkspace, MARKER_FILE, MODEL, write, writeHarbour } from '../../support/workspaces';

/** The Harbour model on disk for the length of a test, with or without its changeset active. */
export function openHarbour(marker: '' | 'night' = '', options: Partial<ServiceOptions> = {}) {
  const { folder, harbour: root, remove } = emptyWorkspace();
  writeHarbour(root);
  write(root, MARKER_FILE, marker);
  const location = { root, folder, manifest: path.join(root, MODEL, 'manifest.yaml'), escapes: false };
  const model = new LocalModelService(location, { mayStartProcesses: true, ...options });
  onTestFinished(() => {
    model.dispose();
    remove();
  });
  return { model, root };
}
