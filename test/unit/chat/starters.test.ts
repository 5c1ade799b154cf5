import { expect, it } from 'vitest';
import { startersOf } from '../../../src/chat/starters';
import { ask } from '../../support/askQuery';
import { SAMPLE, serviceFor } from '../../support/modelFolder';

it('gives each starter question a query that answers it', async () => {
  const summary = await serviceFor(SAMPLE).lookup('chatSummary', { drift: 'symbols' });
  const starters = [...startersOf(summary), ...startersOf({ ...summary, changeset: undefined }).slice(-1)];
  const answers = await Promise.all(starters.map(({ command }) => ask(SAMPLE, command.slice(1))));
  expect(answers.map(({ text }) => text)).toEqual([
    expect.stringContaining('Allotment Irrigation'),
    expect.stringContaining('api.operation.start-watering'),
    expect.stringContaining('motivation.requirement.valves-fail-shut'),
    expect.stringContaining('Frost Guard'),
    expect.stringContaining('Report Silent Sensors'),
  ]);
});
