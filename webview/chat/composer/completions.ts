/** What `/` and `@` offer at the caret. */
import type { Chip } from '../../../src/protocol/chat';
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

export async function completionsAt(text: string, caret: number): Promise<Completions | undefined> {
  const before = text.slice(Math.max(0, caret - 200), caret);
  const command = caret === before.length ? /^\/(\w*)$/.exec(before)?.[1] : undefined;
  if (command !== undefined) {
    const items = (setup.peek()?.commands ?? [])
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

  const prefix = /(?:^|\s)@([^\s@]*)$/.exec(before)?.[1];
  if (prefix === undefined) return undefined;
  const { items } = await host.request('context.complete', { ...here(), prefix });
  const isCommand = text.startsWith('/');
  return {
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
}
