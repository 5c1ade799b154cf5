/** The rules for images in a message that host and page share. */
import type { Attachment, ContextItem, ImageAttachment, UserEntry } from './transcript';

export const MAX_IMAGE_BYTES = 5_000_000;
export const MAX_IMAGES = 10;
export const MAX_IMAGE_NAME_LENGTH = 255;

/** The formats that agents take, by the ending of a stored image's id. */
export const MEDIA_TYPES = {
  png: 'image/png',
  jpg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
} as const;
export type ImageFormat = keyof typeof MEDIA_TYPES;

export function isImage(attachment: Attachment): attachment is ImageAttachment {
  return attachment.kind === 'image';
}

/** The images that these items carry, whether they were pasted or attached as files. */
export function imagesIn(context: ContextItem[]): ImageAttachment[] {
  return context.flatMap(({ image, label }) => (image ? [{ kind: 'image', id: image, name: label }] : []));
}

/** A question's own images. One that never reached an agent has them only as attachments. */
export function imagesOf({
  attachments,
  context,
}: Pick<UserEntry, 'attachments' | 'context'>): ImageAttachment[] {
  const own = imagesIn(context.filter(({ kind }) => kind !== 'recap'));
  const all = [...own, ...attachments.filter(isImage)];
  return [...new Map(all.map((image) => [image.id, image])).values()];
}

/** A message's text or, if it has none, the names of its images. */
export function messageSummary({ text, attachments }: Pick<UserEntry, 'text' | 'attachments'>): string {
  const names = attachments.filter(isImage).map(({ name }) => name);
  return text.trim() === '' ? names.join(', ') : text;
}

export function tooLargeMessage(name: string, bytes: number): string {
  const megabytes = Math.ceil(bytes / 100_000) / 10;
  return `${name} is ${megabytes} MB, over the limit of 5 MB for an image. Crop it, or save a smaller copy as JPEG.`;
}

export function notAnImageMessage(name: string): string {
  return `${name} is not a PNG, JPEG, GIF or WebP image. Save it as one, or attach a file of the workspace with @.`;
}

export function damagedMessage(name: string): string {
  return `${name} is damaged or incomplete. Save or copy it again.`;
}

export function takesNoImagesMessage(agentName: string): string {
  return `${agentName} does not take images. Remove them, or select another agent in a new chat.`;
}
