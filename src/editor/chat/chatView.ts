/** The sidebar view: which conversation it shows, and the notifications that its page is sent. */
import * as vscode from 'vscode';
import * as z from 'zod';
import { chipsFor } from '../../chat/context/completions';
import type { Conversation } from '../../chat/conversation/conversation';
import { Conversations } from '../../chat/conversation/conversations';
import { explainQuestion } from '../../chat/conversation/followUps';
import type { ChatHost } from '../../chat/chatHost';
import { addQueryResult } from '../../chat/conversation/queryResults';
import { runSlashCommand } from '../../chat/conversation/slashCommands';
import { chatHandlers, inConversation } from '../../chat/chatService';
import { setupOf } from '../../chat/setup';
import { chatModelOf } from '../../chat/context/chatModel';
import { newId, stamped } from '../../chat/conversation/transcript';
import { type ChatNotification, type ChatProtocol, type ViewEvent } from '../../protocol/chat';
import { commandNameOf } from '../../protocol/commands';
import { errorMessage } from '../../base/errors';
import { ResponseError, type Server } from '../../protocol/rpc';
import type { Attachment } from '../../protocol/transcript';
import type { ModelService } from '../../service/modelService';
import type { Models } from '../models';
import { openPage } from '../page';
import { suggestedChips, watchEditor } from './suggestions';
import { viewHandlers } from './viewHandlers';
import { withModelOrNew } from '../../chat/proposals/proposalActions';
import { runProposalQuery } from '../../chat/proposals/proposalQueries';
import { ProposalDiffs } from '../proposals/proposalDiffs';

export const CHAT_VIEW = 'drbot.chat';
const SHOWN = 'shownConversation';

export class ChatView implements vscode.WebviewViewProvider, vscode.Disposable {
  readonly conversations: Conversations;
  private view: vscode.WebviewView | undefined;
  private page: Server<ChatProtocol> | undefined;
  private loaded = false;
  /** Events for a page that has not loaded yet. */
  private undelivered: ViewEvent[] = [];
  private shown: Conversation | undefined;
  private restoring: Promise<Conversation> | undefined;
  /** Counts each kind of update, so that a slow one never overwrites a later one. */
  private readonly updates = { setup: 0, suggest: 0 };
  private readonly diffs = new ProposalDiffs();
  private readonly listeners: { dispose(): unknown }[];

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly host: ChatHost,
    models: Models,
  ) {
    this.conversations = new Conversations(host, {
      notify: (notification) => this.forward(notification),
      changed: (conversation) => {
        if (conversation === this.shown) this.updateSetup();
      },
    });
    this.listeners = [
      this.diffs,
      models.onDidChange(() => this.refresh()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.refresh()),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('drbot')) this.refresh();
      }),
      watchEditor(() => this.updateSuggestions()),
    ];
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    const page = openPage<ChatProtocol>(
      view.webview,
      this.context.extensionUri,
      { name: 'chat', title: 'DrBot' },
      {
        ...chatHandlers(this.conversations),
        ...viewHandlers(this.conversations, this.diffs, () => this.updateSetup()),
        'chat.query': inConversation(this.conversations)(
          { command: z.string() },
          async (chat, { command }) => {
            await this.runCommand(chat, command);
            return null;
          },
        ),
        'view.ready': async () => {
          await this.current();
          this.loaded = true;
          this.show(await this.current());
          return null;
        },
      },
    );
    this.page = page;
    const visibility = view.onDidChangeVisibility(() => {
      this.updateBadge();
      this.refresh();
    });
    view.onDidDispose(() => {
      visibility.dispose();
      page.dispose();
      if (this.view !== view) return;
      this.view = this.page = undefined;
      this.loaded = false;
    });
    void this.warm();
  }

  /** The conversation on show: at first, the one that this workspace showed last. */
  async current(): Promise<Conversation> {
    this.restoring ??= this.conversations
      .open(this.context.workspaceState.get(SHOWN, ''))
      .catch(() => this.conversations.create());
    const restored = await this.restoring;
    this.shown ??= restored;
    return this.shown;
  }

  show(conversation: Conversation): void {
    this.shown = conversation;
    void this.context.workspaceState.update(SHOWN, conversation.id);
    for (const other of this.conversations.all) {
      const isUnused = other.transcript.isEmpty || !other.link.open;
      const isBusy = other.turn !== undefined || other.queued.length > 0;
      if (other !== conversation && !isBusy && isUnused) void this.conversations.close(other.id);
    }
    this.updateBadge();
    if (!this.loaded) return;
    const { transcript, turn, outbox } = conversation;
    const params = {
      entries: transcript.entries,
      running: turn?.started ?? false,
      activity: turn?.activity.text ?? null,
      ...outbox.state,
      returned: outbox.returned,
    };
    this.postViewEvent({ method: 'view.show', params });
    for (const event of this.undelivered.splice(0)) this.postViewEvent(event);
    this.updateSetup();
    this.updateSuggestions();
    void conversation.warm();
  }

  async reveal(): Promise<void> {
    await vscode.commands.executeCommand(`${CHAT_VIEW}.focus`);
    this.postViewEvent({ method: 'view.focus', params: {} });
  }

  async warm(): Promise<void> {
    await (await this.current()).warm();
  }

  async newChat(): Promise<void> {
    const { transcript, turn } = await this.current();
    if (!transcript.isEmpty || turn || transcript.details.root !== undefined)
      this.show(this.conversations.create());
    await this.reveal();
  }

  async stop(): Promise<void> {
    if ((await this.current()).cancel()) return;
    const running = this.conversations.all.filter((conversation) => conversation.turn);
    for (const conversation of running) conversation.cancel();
    if (running.length === 0) vscode.window.setStatusBarMessage('DrBot: no answer is running.', 3000);
  }

  async ask(message: string): Promise<void> {
    const conversation = await this.conversationFor(await this.host.model());
    await this.reveal();
    try {
      if (commandNameOf(message) === undefined)
        await conversation.send({ id: newId(), text: message, attachments: [] });
      else await this.runCommand(conversation, message);
    } catch (error) {
      // With `data`, the transcript already shows the failure.
      if (!(error instanceof ResponseError && error.data)) throw error;
    }
  }

  async offer(model: ModelService, attachments: Attachment[]): Promise<void> {
    const chips = await chipsFor(chatModelOf(this.host, model), attachments);
    await this.conversationFor(model);
    await this.reveal();
    this.postViewEvent({ method: 'view.attach', params: { chips, explain: explainQuestion(attachments) } });
  }

  async showQuery(model: ModelService, name: string, input: Record<string, unknown>): Promise<void> {
    const { transcript } = await this.conversationFor(model);
    await Promise.all([
      this.reveal(),
      addQueryResult(transcript, chatModelOf(this.host, model), name, input),
    ]);
  }

  async showQueryWithoutModel(root: string, name: string): Promise<void> {
    const shown = await this.current();
    const conversation = shown.transcript.details.root === root ? shown : this.conversations.create(root);
    this.show(conversation);
    const run = (model: ModelService) => runProposalQuery(conversation.transcript, model, name, {});
    await Promise.all([this.reveal(), withModelOrNew(this.host, root, run)]);
  }

  shutdown(): Promise<void> {
    return this.conversations.shutdown();
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
    this.page?.dispose();
  }

  private async runCommand(conversation: Conversation, line: string): Promise<void> {
    await runSlashCommand(conversation, line, {
      help: () => this.postViewEvent({ method: 'view.help', params: {} }),
      clear: () => this.newChat(),
    });
  }

  /** A conversation stays with its model, so a request about another model starts another conversation. */
  private async conversationFor(model: ModelService | undefined): Promise<Conversation> {
    const shown = await this.current();
    if (!model || (await shown.chatModel())?.model === model) {
      if (model) shown.transcript.update({ root: model.location.root });
      return shown;
    }
    const conversation = this.conversations.create(model.location.root);
    this.show(conversation);
    return conversation;
  }

  private forward(notification: ChatNotification): void {
    const { method, params } = notification;
    if (params.conversation_id === this.shown?.id) this.page?.notify(notification);
    else if (method === 'chat.permission.request') {
      void this.offerSwitch(params.conversation_id, 'Another DrBot chat is waiting for your approval.');
    } else if (method === 'chat.queue' && (params.paused || params.returned.length > 0)) {
      void this.offerSwitch(params.conversation_id, 'Another DrBot chat has a message that was not sent.');
    }
    if (method === 'chat.started') void vscode.commands.executeCommand('setContext', 'drbot.hasAsked', true);
    if (method === 'chat.permission.request' || method === 'chat.entry') this.updateBadge();
  }

  private async offerSwitch(id: string, reason: string): Promise<void> {
    const accepted = await vscode.window.showInformationMessage(reason, 'Show');
    if (!accepted) return;
    const conversation = await this.conversations.open(id).catch(() => undefined);
    if (conversation) this.show(conversation);
    await this.reveal();
  }

  private postViewEvent(event: ViewEvent): void {
    if (this.loaded && this.shown) this.page?.notify(stamped(this.shown.id, event));
    else this.undelivered.push(event);
  }

  private refresh(): void {
    if (!this.view?.visible) return;
    this.updateSetup();
    this.updateSuggestions();
    if (this.shown?.transcript.isEmpty) void this.shown.warm();
  }

  private updateSetup(): void {
    this.update('setup', async (shown) => ({
      method: 'view.setup',
      params: { setup: await setupOf(shown) },
    }));
  }

  private updateSuggestions(): void {
    if (!this.view?.visible) return;
    this.update('suggest', async (shown) => ({
      method: 'view.suggest',
      params: { chips: await suggestedChips(shown) },
    }));
  }

  private update(kind: keyof ChatView['updates'], make: (shown: Conversation) => Promise<ViewEvent>): void {
    if (!this.loaded || !this.shown) return;
    const updateNumber = ++this.updates[kind];
    make(this.shown).then(
      (event) => {
        if (updateNumber === this.updates[kind] && this.loaded) this.postViewEvent(event);
      },
      (error: unknown) => this.host.log.warn(`Could not update the chat view: ${errorMessage(error)}`),
    );
  }

  private updateBadge(): void {
    if (!this.view) return;
    const unseen = this.conversations.all.filter(
      (conversation) => conversation !== this.shown || !this.view?.visible,
    );
    const value = unseen.reduce((sum, { approvals }) => sum + approvals.count, 0);
    // Setting the badge to nothing does not always clear it; zero does.
    this.view.badge = { value, tooltip: value > 0 ? 'Waiting for your approval' : '' };
  }
}
