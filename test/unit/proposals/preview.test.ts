import { expect, it } from 'vitest';
import { copyOfSample, serviceFor } from '../../support/modelFolder';

it("shows what a staged proposal does to the model, before the changeset's own files", async () => {
  const operations = [{ op: 'update', id: 'Valve Controller', name: 'Valve Driver' }];
  const { files } = await serviceFor(copyOfSample()).lookup('previewProposal', operations);
  const [effect, ...written] = files;
  const changedLines = effect!.after.split('\n').filter((line) => !effect!.before.split('\n').includes(line));

  expect(changedLines).toEqual(['  name: Valve Driver']);
  expect(written.map(({ path }) => path).join()).toContain('changes.yaml');
});
