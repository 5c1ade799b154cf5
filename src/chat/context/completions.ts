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
    .map(({ file, name }) => ({ file, name, isNamed: path.posix.basename(name).startsWith(wanted) }))
    .sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || a.name.length - b.name.length)
    .slice(0, MAX_FILES);
  const fileChips = matches.map(({ file }) => fileChip(chatModel, { kind: 'file', path: file }));
  if (/\/|\.\w{1,4}$/.test(prefix)) return [...fileChips, ...elements.map(elementChip)];

  // A file of that name comes before the elements that match only loosely.
  const isNamed = ({ id, name }: ElementRef) => lettersOf(`${name} ${id}`).includes(lettersOf(wanted));
  const namedFiles = matches.filter((match) => match.isNamed).length;
  if (namedFiles === 0) return [...elements.map(elementChip), ...fileChips];
  return [
    ...elements.filter(isNamed).map(elementChip),
    ...fileChips.slice(0, namedFiles),
    ...elements.filter((element) => !isNamed(element)).map(elementChip),
    ...fileChips.slice(namedFiles),
  ];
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

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}
