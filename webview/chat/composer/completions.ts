/** What `/` and `@` offer at the caret. */
import type { Chip, SlashCommand } from '../../../src/protocol/chat';
import { CHAT_COMMANDS, commandNameOf } from '../../../src/protocol/commands';
import { here, host } from '../connection';
import { setup } from '../state';
import { CHIP_ICONS } from './ChipView';

export interface Completion {
  label: string;
  detail?: string;
  icon: string;
  layer?: string;
  /** Replaces the word being completed. */
  insert: string;
  chip?: Chip;
}

export interface Completions {
  /** Where the word being completed starts and ends. */
  range: [number, number];
  items: Completion[];
}

/** Words after an `@`. A name may have spaces, but does not begin with one. */
const MENTION = /(?:^|\s)@((?:[^\s@][^\n@]{0,80})?)$/;

export function allCommands(): Pick<SlashCommand, 'name' | 'usage' | 'summary'>[] {
  return [...(setup.peek()?.commands ?? []), ...CHAT_COMMANDS];
}

/**
 * Drops the items that do not hold every character typed after the `@`, once there is a space. What follows a space
 * may be the rest of the question, and Enter must then send it.
 */
export function narrowed({ range: [start], items }: Completions, text: string, caret: number): Completions {
  const typed = text
    .slice(start + 1, caret)
    .toLowerCase()
    .normalize();
  const holdsTyped = (name = '') => name.toLowerCase().normalize().includes(typed);
  const kept = /\s/.test(typed)
    ? items.filter(({ label, detail }) => holdsTyped(label) || holdsTyped(detail))
    : items;
  return { range: [start, caret], items: kept };
}

export async function completionsAt(text: string, caret: number): Promise<Completions | undefined> {
  const before = text.slice(Math.max(0, caret - 200), caret);
  const command = caret === before.length ? /^\/(\w*)$/.exec(before)?.[1]?.toLowerCase() : undefined;
  if (command !== undefined) {
    const items = allCommands()
      .filter(({ name }) => name.startsWith(command))
      .sort((a, b) => Number(b.name === command) - Number(a.name === command))
      .map(({ name, usage, summary }) => ({
        label: usage,
        detail: summary,
        icon: 'list-tree',
        insert: `/${name} `,
      }));
    return { range: [0, caret], items };
  }

  const prefix = MENTION.exec(before)?.[1];
  if (prefix === undefined) return undefined;
  const { items } = await host.request('context.complete', { ...here(), prefix: prefix.trim() });
  const isCommand = commandNameOf(text) !== undefined;
  const found: Completions = {
    range: [caret - prefix.length - 1, caret],
    items: items.map((chip) => {
      const { attachment, label, detail, layer } = chip;
      const name = attachment.kind === 'element' ? attachment.id : (detail ?? label);
      const insert = isCommand && /\s/.test(name) ? `"${name}" ` : `${name} `;
      return {
        label,
        detail,
        layer,
        icon: CHIP_ICONS[attachment.kind],
        insert,
        chip: isCommand ? undefined : chip,
      };
    }),
  };
  return narrowed(found, text, caret);
}
