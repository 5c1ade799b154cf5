/** Keeps the chat's pages in step with the conversation on show, and with each other. */
import * as vscode from 'vscode';
import { errorMessage } from '../../base/errors';
import type { Log } from '../../base/log';
import type { Conversation } from '../../chat/conversation/conversation';
import { stamped } from '../../chat/conversation/transcript';
import { setupOf } from '../../chat/setup';
import type { ChatNotification, Draft, ViewEvent } from '../../protocol/chat';
import type { ChatPlaces, Place } from './chatPlaces';
import { DraftStore } from './draftStore';
import { suggestedChips } from './suggestions';

export class ChatPages implements vscode.Disposable {
  private shown: Conversation | undefined;
  /** Events for a page that has not loaded yet. */
  private readonly undelivered: Record<Place, ViewEvent[]> = { sidebar: [], tab: [] };
  /** Counts each kind of update, so that a slow one never overwrites a later one. */
  private readonly updates = { setup: 0, suggest: 0 };
  private readonly drafts: DraftStore;

  constructor(
    private readonly places: ChatPlaces,
    storage: vscode.Memento,
    private readonly log: Log,
  ) {
    this.drafts = new DraftStore(storage);
  }

  /** Draws a conversation afresh in these places. */
  show(conversation: Conversation, places = this.places.loaded): void {
    this.shown = conversation;
    const { transcript, turn, outbox } = conversation;
    for (const place of places) {
      const params = {
        entries: transcript.entries,
        running: turn?.started ?? false,
        activity: turn?.activity.text ?? null,
        ...outbox.state,
        returned: place === this.takerOfReturned ? outbox.returned : [],
      };
      this.post(place, { method: 'view.show', params });
      for (const event of this.undelivered[place].splice(0)) this.post(place, event);
    }
    this.updateSetup();
    this.updateSuggestions();
  }

  /** A page gets the draft before anything that may add to it. */
  welcome(place: Place, conversation: Conversation): void {
    this.places.markLoaded(place);
    const draft = this.drafts.newest;
    if (draft) this.post(place, { method: 'view.draft', params: { draft } });
    this.show(conversation, [place]);
  }

  post(place: Place, event: ViewEvent): void {
    if (this.shown && this.places.loaded.includes(place))
      this.places.notify(place, stamped(this.shown.id, event));
    else this.undelivered[place].push(event);
  }

  /** Passes on a notification of the conversation on show. */
  forward(notification: ChatNotification): void {
    for (const place of this.places.loaded) {
      if (notification.method === 'chat.queue' && place !== this.takerOfReturned) {
        this.places.notify(place, { ...notification, params: { ...notification.params, returned: [] } });
      } else this.places.notify(place, notification);
    }
  }

  draftChanged(from: Place, draft: Draft): void {
    if (!this.drafts.offer(draft)) return;
    const others = this.places.loaded.filter((place) => place !== from);
    for (const place of others) this.post(place, { method: 'view.draft', params: { draft } });
  }

  updateSetup(): void {
    this.update('setup', async (shown) => ({
      method: 'view.setup',
      params: { setup: await setupOf(shown) },
    }));
  }

  updateSuggestions(): void {
    if (!this.places.isVisible) return;
    this.update('suggest', async (shown) => ({
      method: 'view.suggest',
      params: { chips: await suggestedChips(shown) },
    }));
  }

  dispose(): void {
    this.drafts.dispose();
  }

  /** Only one page puts an unsent message back into the draft, or the draft would hold it twice. */
  private get takerOfReturned(): Place | undefined {
    const { loaded, current } = this.places;
    return loaded.includes(current) ? current : loaded[0];
  }

  private update(kind: keyof ChatPages['updates'], make: (shown: Conversation) => Promise<ViewEvent>): void {
    if (this.places.loaded.length === 0 || !this.shown) return;
    const updateNumber = ++this.updates[kind];
    make(this.shown).then(
      (event) => {
        if (updateNumber !== this.updates[kind]) return;
        for (const place of this.places.loaded) this.post(place, event);
      },
      (error: unknown) => this.log.warn(`Could not update the chat view: ${errorMessage(error)}`),
    );
  }
}
