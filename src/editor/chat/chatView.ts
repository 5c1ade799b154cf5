/** The chat as the editor's commands see it: which conversation is on show, wherever the chat is open. */
import * as vscode from 'vscode';
import * as z from 'zod';
import { chipsFor } from '../../chat/context/completions';
import type { Conversation } from '../../chat/conversation/conversation';
import { Conversations } from '../../chat/conversation/conversations';
import { explainQuestion } from '../../chat/conversation/fixedQuestions';
import type { ChatHost } from '../../chat/chatHost';
import { addQueryResult } from '../../chat/conversation/queryResults';
import { runSlashCommand } from '../../chat/conversation/slashCommands';
import { chatHandlers, inConversation } from '../../chat/chatService';
import { chatModelOf } from '../../chat/context/chatModel';
import { newId } from '../../chat/conversation/transcript';
import type { ChatNotification, ChatProtocol } from '../../protocol/chat';
import { commandNameOf } from '../../protocol/commands';
import { ResponseError, type Handlers } from '../../protocol/rpc';
import type { Attachment } from '../../protocol/transcript';
import type { ModelService } from '../../service/modelService';
import type { Models } from '../models';
import { ChatPages } from './chatPages';
import { ChatPlaces, type Place } from './chatPlaces';
import { FigureTabs } from './figureTabs';
import { pageHandlers } from './pageHandlers';
import { watchEditor } from './suggestions';
import { viewHandlers } from './viewHandlers';
import { withModelOrNew } from '../../chat/proposals/proposalActions';
import { runProposalQuery } from '../../chat/proposals/proposalQueries';
import { ProposalDiffs } from '../proposals/proposalDiffs';

const SHOWN = 'shownConversation';

export class ChatView implements vscode.Disposable {
  readonly conversations: Conversations;
  private readonly places: ChatPlaces;
  private readonly pages: ChatPages;
  private readonly figures: FigureTabs;
  private shown: Conversation | undefined;
  private restoring: Promise<Conversation> | undefined;
  private readonly diffs = new ProposalDiffs();
  private readonly listeners: { dispose(): unknown }[];

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly host: ChatHost,
    models: Models,
  ) {
    this.places = new ChatPlaces(context.extensionUri, {
      handlers: (place) => this.handlers(place),
      opened: () => {
        this.updateBadge();
        void this.warm();
      },
      changed: () => {
        this.updateBadge();
        this.refresh();
        this.offerToReopen();
      },
    });
    this.pages = new ChatPages(this.places, context.workspaceState, host.log);
    this.figures = new FigureTabs(context.extensionUri);
    this.conversations = new Conversations(host, {
      notify: (notification) => this.forward(notification),
      changed: (conversation) => {
        if (conversation === this.shown) this.pages.updateSetup();
      },
    });
    this.listeners = [
      this.places,
      this.pages,
      this.figures,
      this.diffs,
      models.onDidChange(() => this.refresh()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.refresh()),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('drbot')) this.refresh();
      }),
      watchEditor(() => this.pages.updateSuggestions()),
    ];
  }

  /** The conversation on show: at first, the one that this workspace showed last. */
  async current(): Promise<Conversation> {
    this.restoring ??= this.conversations
      .open(this.context.workspaceState.get(SHOWN, ''))
      .catch(() => this.conversations.create());
    const restored = await this.restoring;
    if (!this.shown) this.show(restored);
    return this.shown ?? restored;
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
    this.pages.show(conversation);
    if (this.places.loaded.length > 0) void conversation.warm();
  }

  /** Puts the cursor in the message box: by default, in the place that the user is at. */
  async reveal(place = this.places.current): Promise<void> {
    await this.places.reveal(place);
    this.pages.post(place, { method: 'view.focus', params: {} });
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
    const place = this.places.current;
    await this.reveal(place);
    this.pages.post(place, {
      method: 'view.attach',
      params: { chips, explain: explainQuestion(attachments) },
    });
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
  }

  private handlers(place: Place): Handlers<ChatProtocol> {
    const { conversations, places, pages, figures } = this;
    return {
      ...chatHandlers(conversations),
      ...pageHandlers(place, { places, pages, figures, current: () => this.current() }),
      ...viewHandlers(
        conversations,
        this.diffs,
        () => pages.updateSetup(),
        () => places.columnBeside(place),
      ),
      'chat.query': inConversation(conversations)({ command: z.string() }, async (chat, { command }) => {
        await this.runCommand(chat, command);
        return null;
      }),
    };
  }

  private async runCommand(conversation: Conversation, line: string): Promise<void> {
    await runSlashCommand(conversation, line, {
      help: () => this.pages.post(this.places.current, { method: 'view.help', params: {} }),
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
    if (params.conversation_id === this.shown?.id) this.pages.forward(notification);
    else if (method === 'chat.permission.request') {
      void this.offerSwitch(params.conversation_id, 'Another DrBot chat is waiting for your approval.');
    } else if (method === 'chat.queue' && (params.paused || params.returned.length > 0)) {
      void this.offerSwitch(params.conversation_id, 'Another DrBot chat has a message that was not sent.');
    }
    if (method === 'chat.complete') void vscode.commands.executeCommand('setContext', 'drbot.hasAsked', true);
    if (method === 'chat.permission.request' || method === 'chat.entry') this.updateBadge();
    if (method === 'chat.permission.request' && params.conversation_id === this.shown?.id)
      this.offerToReopen();
  }

  private async offerSwitch(id: string, reason: string): Promise<void> {
    const accepted = await vscode.window.showInformationMessage(reason, 'Show');
    if (!accepted) return;
    const conversation = await this.conversations.open(id).catch(() => undefined);
    if (conversation) this.show(conversation);
    await this.reveal();
  }

  private refresh(): void {
    if (!this.places.isVisible) return;
    this.pages.updateSetup();
    this.pages.updateSuggestions();
    if (this.shown?.transcript.isEmpty) void this.shown.warm();
  }

  private updateBadge(): void {
    const unseen = this.conversations.all.filter(
      (conversation) => conversation !== this.shown || !this.places.isVisible,
    );
    this.places.showWaiting(unseen.reduce((sum, { approvals }) => sum + approvals.count, 0));
  }

  /** With the tab closed and the sidebar never opened, there is no badge to say that the agent waits. */
  private offerToReopen(): void {
    if (this.places.loaded.length > 0 || this.places.isVisible || !this.shown?.approvals.count) return;
    void this.offerSwitch(this.shown.id, 'DrBot is waiting for your approval.');
  }
}
