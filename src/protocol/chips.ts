/** Turns a message's attachments back into the chips of the message box. */
import type { AttachmentLabel, Chip } from './chat';
import type { Attachment, UserEntry } from './transcript';

/** `labels` are in the order of `attachments`. Unless there is one for each, the attachments name themselves. */
export function chipsOf(attachments: Attachment[], labels: AttachmentLabel[]): Chip[] {
  const known = labels.length === attachments.length ? labels : [];
  return attachments.map((attachment, index) => ({
    attachment,
    label: known[index]?.label ?? attachmentName(attachment),
    layer: known[index]?.layer,
  }));
}

export function sentChips({ attachments, context }: UserEntry): Chip[] {
  const labels = context.filter((item) => attachments.some(({ kind }) => kind === item.kind));
  return chipsOf(attachments, labels);
}

/** A name that needs neither the model nor the disk. */
export function attachmentName(attachment: Attachment): string {
  switch (attachment.kind) {
    case 'element':
      return attachment.id;
    case 'file': {
      const name = attachment.path.split(/[\\/]/).findLast(Boolean) ?? attachment.path;
      return attachment.lines ? `${name}:${[...new Set(attachment.lines)].join('-')}` : name;
    }
    case 'diff':
      return 'Diff';
    case 'image':
      return attachment.name;
  }
}
