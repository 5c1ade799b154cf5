/** `Select Agent…` */
import * as vscode from 'vscode';
import type { Agent } from '../../agents/agent';
import type { ChatView } from './chatView';
import type { EditorHost } from './editorHost';

type Item = vscode.QuickPickItem & { agent?: Agent };

export async function selectAgent(view: ChatView, host: EditorHost): Promise<void> {
  const own: Item = { label: '$(add) Add your own…', description: 'any Agent Client Protocol agent' };
  const items = Promise.all(host.agents().map((agent) => itemFor(agent, host))).then((all) => [...all, own]);
  const picked = await vscode.window.showQuickPick(items, {
    title: 'Select Agent',
    placeHolder: 'The agent for new chats. DrBot downloads nothing.',
  });
  if (!picked) return;
  if (!picked.agent) {
    await vscode.commands.executeCommand('workbench.action.openSettings', 'drbot.acpAgents');
    return;
  }
  await vscode.workspace
    .getConfiguration('drbot')
    .update('agent', picked.agent.id, vscode.ConfigurationTarget.Global);
  // A conversation keeps the agent that has answered in it. One that has no answer yet can be retried with another.
  const { transcript, turn, agent } = await view.current();
  const answered =
    turn !== undefined || transcript.entries.some(({ kind }) => kind === 'text' || kind === 'tool');
  if (agent.id === picked.agent.id) await view.reveal();
  else if (answered) await view.newChat();
  else {
    transcript.update({ agent: picked.agent.id, session: '', model: '' });
    view.show(await view.current());
  }
}

async function itemFor(agent: Agent, host: EditorHost): Promise<Item> {
  const current = agent.id === host.agent().id;
  const label = `${current ? '$(check)' : '$(blank)'} ${agent.name}`;
  // Asking for a version starts the program.
  if (!host.trusted()) return { agent, label, description: 'not checked in an untrusted workspace' };
  const status = await agent.status();
  if (!status.available)
    return { agent, label, description: 'not installed', detail: agent.advice.replaceAll('`', '') };
  return { agent, label, description: ['installed', status.version].filter(Boolean).join(' · ') };
}
