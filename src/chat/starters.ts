/** The questions that an empty chat offers, each with the query that stands in for an agent's answer. */
import { clip } from '../base/text';
import type { Welcome } from '../protocol/chat';
import type { Summary } from '../service/lookups/summary';
import { elementChip } from './context/completions';

const MAX_STARTERS = 4;

export function startersOf({ hub, aim, changeset, hasRequirements }: Summary): Welcome['starters'] {
  const starters: Welcome['starters'] = [
    { question: 'What does this system do, and what are its main parts?', chips: [], command: '/overview' },
  ];
  if (hub) {
    const question = `What breaks if I change ${clip(hub.name, 80)}?`;
    starters.push({ question, chips: [elementChip(hub)], command: `/impact ${asWord(hub.id)}` });
  }
  if (aim) {
    const question = `What delivers “${clip(aim.name, 80)}”?`;
    const command = `/trace ${asWord(aim.id)} --direction up`;
    starters.push({ question, chips: [elementChip(aim)], command });
  }
  if (changeset !== undefined) {
    const question = `What does the changeset ${clip(changeset, 60)} alter?`;
    starters.push({ question, chips: [], command: '/changeset active' });
  }
  if (hasRequirements) {
    const command = '/gaps --type requirement --to testing';
    starters.push({ question: 'Which requirements have no test?', chips: [], command });
  }
  return starters.slice(0, MAX_STARTERS);
}

function asWord(id: string): string {
  if (!/\s/.test(id)) return id;
  return id.includes('"') ? `“${id}”` : `"${id}"`;
}
