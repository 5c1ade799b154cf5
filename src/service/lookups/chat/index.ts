/** The lookups that the chat needs. */
import { completeElements, elementCards, implementedBy } from './elements';
import { chatBriefing } from './briefing';
import { chatSummary } from './summary';
import { hasLink, judgeIds } from '../citations';

export const chatLookups = {
  chatSummary,
  chatBriefing,
  judgeIds,
  hasLink,
  completeElements,
  elementCards,
  implementedBy,
};
