/** Chips: for what `@` completes, and for attachments that the editor offers. */
import path from 'node:path';
import type { Chip } from '../../protocol/chat';
import { SOURCE_STATE_LABELS, type ElementRef } from '../../protocol/element';
import type { Attachment } from '../../protocol/transcript';
import type { ChatModel } from './chatModel';
import { attachmentName } from '../../protocol/chips';

const MAX_FILES = 6;

export async function completions(chatModel: ChatModel, prefix: string): Promise<Chip[]> {
  const [elements, files] = await Promise.all([
    chatModel.model.lookup('completeElements', prefix),
    prefix ? chatModel.host.files?.() : undefined,
  ]);
  const wanted = prefix.toLowerCase().normalize();
  const roots = chatModel.host.folders();
  const matches = (files ?? [])
    .map((file) => ({ file, name: withoutRoot(file, roots).replaceAll('\\', '/').toLowerCase().normalize() }))
    .filter(({ name }) => name.includes(wanted))
    .map(({ file, name }) => ({
      file,
      rank: (path.posix.basename(name).startsWith(wanted) ? 0 : 1000) + name.length,
    }))
    .sort((a, b) => a.rank - b.rank);
  const fileChips = matches
    .slice(0, MAX_FILES)
    .map(({ file }) => fileChip(chatModel, { kind: 'file', path: file }));
  const elementChips = elements.map(elementChip);
  return /\/|\.\w{1,4}$/.test(prefix) ? [...fileChips, ...elementChips] : [...elementChips, ...fileChips];
}

export async function chipsFor(chatModel: ChatModel, attachments: Attachment[]): Promise<Chip[]> {
  const ids = attachments.flatMap((attachment) => (attachment.kind === 'element' ? attachment.id : []));
  const cards = await chatModel.model.onScreen.lookup('elementCards', ids);
  const files = attachments.filter((attachment) => attachment.kind === 'file');
  return [...cards.map(elementChip), ...files.map((file) => fileChip(chatModel, file))];
}

export function elementChip({ id, name, layer, staged, sourceState }: ElementRef): Chip {
  const detail = sourceState ? `${id} (${SOURCE_STATE_LABELS[sourceState]})` : id;
  const label = staged === 'deleted' ? `${name} (deleted)` : name;
  return { attachment: { kind: 'element', id }, label, detail, layer };
}

function fileChip({ files }: ChatModel, attachment: Attachment & { kind: 'file' }): Chip {
  const name = path.isAbsolute(attachment.path) ? files.label(attachment.path) : attachment.path;
  return {
    attachment: { ...attachment, path: name },
    label: attachmentName(attachment),
    detail: name,
  };
}

function withoutRoot(file: string, roots: string[]): string {
  return file.slice(roots.find((root) => file.startsWith(root))?.length);
}
