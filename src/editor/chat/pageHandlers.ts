/** The requests by which a chat page joins the other, and those that depend on where it is. */
import * as z from 'zod';
import { checked } from '../../chat/chatService';
import type { Conversation } from '../../chat/conversation/conversation';
import type { ChatProtocol } from '../../protocol/chat';
import type { Handlers } from '../../protocol/rpc';
import type { ChatPages } from './chatPages';
import type { ChatPlaces, Place } from './chatPlaces';
import { draftSchema } from './draftStore';
import type { FigureTabs } from './figureTabs';

export type PageMethod = 'view.ready' | 'view.focused' | 'view.setDraft' | 'view.openFigure';

interface Collaborators {
  places: ChatPlaces;
  pages: ChatPages;
  figures: FigureTabs;
  current: () => Promise<Conversation>;
}

export function pageHandlers(
  place: Place,
  { places, pages, figures, current }: Collaborators,
): Pick<Handlers<ChatProtocol>, PageMethod> {
  return {
    async 'view.ready'() {
      const conversation = await current();
      pages.welcome(place, conversation);
      void conversation.warm();
      return null;
    },

    'view.focused'() {
      places.markUsed(place);
      return null;
    },

    'view.setDraft'(params) {
      pages.draftChanged(place, checked({ draft: draftSchema }, params).draft);
      return null;
    },

    'view.openFigure'(params) {
      figures.show(checked({ source: z.string() }, params).source);
      return null;
    },
  };
}
