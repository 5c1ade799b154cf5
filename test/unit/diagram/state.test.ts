// The diagram page's state, with the Harbour model behind a stand-in for its tab.
import { beforeEach, expect, it, vi } from 'vitest';
import { onScreen } from '../../../webview/diagram/camera';
import { BOOKING, GOAL, PLANNER, TIDES } from '../../support/workspaces';
import { openHarbour } from '../editor/harbour';

const tab = vi.hoisted(() => ({ view: undefined, model: undefined }));
vi.mock('../../../webview/diagram/measure', () => ({ measure: (text: string) => text.length * 7 }));
vi.mock('../../../webview/shared/host', () => ({
  savedState: { set: vi.fn() },
  connectToHost: () => ({
    async request(_method: string, params: { view?: object }) {
      tab.view = params.view ?? tab.view;
      const { view } = tab;
      return { ...(await tab.model.lookup('diagram', view)), root: '/', view };
    },
  }),
}));

let state: typeof import('../../../webview/diagram/state');

/** As Show Impact does it: the host changes the view, and the page loads again. */
async function showImpact(id: string): Promise<void> {
  tab.view = { id, mode: 'impact', depth: 1, direction: 'both' };
  await state.load();
}

const expectMiddle = (id: string) =>
  expect.poll(() => state.diagram.value.view.id, { timeout: 20_000 }).toBe(id);

beforeEach(async () => {
  vi.resetModules();
  state = await import('../../../webview/diagram/state');
  tab.model = openHarbour().model;
});

it('shows hidden layers again for the next element, and not for another depth', async () => {
  await showImpact(TIDES);
  state.toggleLayer('api');
  await state.load({ ...tab.view, depth: 2 });
  expect([...state.hiddenLayers.value]).toEqual(['api']);
  await showImpact(PLANNER);
  expect(state.layout.value.items.map(({ key }) => key)).toContain(`-1:${BOOKING}`);
});

it('goes back through every element, however it was reached', async () => {
  await showImpact(TIDES);
  state.recentre(PLANNER);
  state.recentre(PLANNER);
  await expectMiddle(PLANNER);
  await showImpact(GOAL);
  await showImpact(BOOKING);
  for (const id of [GOAL, PLANNER, TIDES]) {
    state.goBack();
    await expectMiddle(id);
  }
  expect(state.earlierViews.value).toEqual([]);
});

it.each(['fitted', 'panned'])(
  'keeps the focused element in view when a %s picture is narrowed',
  async (kind) => {
    const { viewport } = state;
    await showImpact(PLANNER);
    viewport.resize({ width: 1200, height: 600 });
    state.noteFocus(`1:${TIDES}`);
    if (kind === 'panned') viewport.pan(30, 0);
    viewport.resize({ width: 320, height: 600 });
    const { x, width } = onScreen(viewport.camera.value, state.focusedItem.value);
    expect(x).toBeGreaterThanOrEqual(0);
    expect(x + width).toBeLessThanOrEqual(320);
  },
);
