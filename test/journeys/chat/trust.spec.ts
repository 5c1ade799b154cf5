// What the user must see before trusting an edit or an answer. The pictures go to out/screenshots.
import { expect, test } from '@playwright/test';
import { fakeAcpAgent } from '../../support/fakeAcpAgent';
import { repositoryFile } from '../../support/pinnedAgents';
import { chatBench, SERVICE, VALVE } from './chatBench';

const chat = chatBench(() => ({
  settings: { 'drbot.acpAgents': { Fake: fakeAcpAgent() }, 'drbot.agent': 'Fake' },
}));

async function takePictures(name: string): Promise<void> {
  await chat.workbench.setSidebarWidth(300);
  for (const theme of ['Light Modern', 'Dark High Contrast', 'Dark Modern'] as const) {
    await chat.workbench.setTheme(theme);
    await expect(chat.frame.locator('body')).toHaveAttribute('data-vscode-theme-name', theme);
    const file = `out/screenshots/${name}-${theme.toLowerCase().replaceAll(' ', '-')}.png`;
    await chat.workbench.page.locator('.part.sidebar').screenshot({ path: repositoryFile(file) });
  }
}

test('an edit shows its real diff, and the answer what was missing or not checked', async () => {
  const modelHeader = chat.workbench.page.locator('.part.sidebar .pane-header[aria-label^="Model"]');
  if ((await modelHeader.getAttribute('aria-expanded')) === 'true') await modelHeader.press('Enter');
  const oldText = Array.from({ length: 40 }, (_, index) => `step(${index});\n`).join('');
  const newText = oldText.replace('step(0);', 'open("a\u202eb");').replace('step(39);', 'close();');
  const diff = { type: 'diff', path: '/src/valves.ts', oldText, newText };
  const text = `\n\n**Watering** (\`${SERVICE}\`) --**calls**--> **Valves** (\`${VALVE}\`), in watering/valveController.ts:5, not valveController.ts:900 or /opt/lib/valve.py.`;
  await chat.type(
    JSON.stringify([
      { permission: { toolCallId: 'edit', kind: 'edit', title: 'Edit', content: [diff] } },
      { update: { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } } },
    ]),
  );
  const card = chat.log.locator('.approval');
  await expect(card.locator('ins')).toHaveText(['+ open("a\\u{202e}b");', '+ close();']);
  await expect(card.locator('del')).toHaveText(['- step(0);', '- step(39);']);
  await expect(card).toContainText('34 unchanged lines');
  await takePictures('edit');

  await chat.turn(() => chat.button('Deny').click());
  await expect(chat.log.locator('.tool')).toContainText('Denied');
  await expect(chat.log.locator('.notice.warning')).toContainText("did not start DrBot's MCP server");
  await expect(chat.answer.locator('.missing')).toHaveText([
    /-->.*no such link/,
    /:900.*The file has \d+ lines/,
  ]);
  await expect(chat.log.locator('.tally')).toHaveText(
    '3 references found in the model, 2 not, 1 not checked',
  );
  await chat.log.locator('.tally > summary').click();
  await expect(chat.log.locator('.missing-list')).toContainText('/opt/lib/valve.py');
  await takePictures('tally');

  await chat.answer.getByRole('link', { name: 'watering/valveController.ts:5' }).click();
  await expect(chat.workbench.page.locator('.statusbar')).toContainText('Ln 5');
});
