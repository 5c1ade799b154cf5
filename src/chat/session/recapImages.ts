/** The images of earlier messages, for an agent that has forgotten them. */
import { imagesOf, MAX_IMAGES } from '../../protocol/images';
import type { ContextItem, Entry, ImageAttachment, UserEntry } from '../../protocol/transcript';
import type { ChatHost } from '../chatHost';
import { readImage } from '../images/attachedImages';

export interface ImageRecap {
  items: ContextItem[];
  /** For the user, if any image is left out. */
  warning?: string;
}

/** Sends the latest images again, as many as the question has room for, and names the rest. */
export async function recapImages(
  host: ChatHost,
  earlier: Entry[],
  question: UserEntry,
  takesImages: boolean,
): Promise<ImageRecap> {
  const own = imagesOf(question);
  const seen = new Set(own.map(({ id }) => id));
  const sent: ImageAttachment[] = [];
  const leftOut: string[] = [];
  const obstacleTo = async (image: ImageAttachment) => {
    if (!takesImages) return 'this agent takes no images';
    if (own.length + sent.length >= MAX_IMAGES) return `a message holds ${MAX_IMAGES} images`;
    return readImage(host, image).then(
      () => undefined,
      () => 'its stored copy is missing or damaged',
    );
  };

  const images = earlier.flatMap((entry) => (entry.kind === 'user' ? imagesOf(entry) : []));
  for (const image of images.toReversed()) {
    if (seen.has(image.id)) continue;
    seen.add(image.id);
    const obstacle = await obstacleTo(image);
    if (obstacle) leftOut.unshift(`${image.name} (${obstacle})`);
    else sent.unshift(image);
  }

  const items = sent.map(({ id, name }): ContextItem => ({
    kind: 'recap',
    label: `${name} (earlier)`,
    text: `The image ${name}, from an earlier message, follows.`,
    image: id,
  }));
  if (leftOut.length === 0) return { items };
  const names = leftOut.join(', ');
  const text = `You cannot see these images of earlier messages. Say so if you need one: ${names}.`;
  return {
    items: [...items, { kind: 'recap', label: 'Images left out', text }],
    warning: `These earlier images were not sent again: ${names}.`,
  };
}
