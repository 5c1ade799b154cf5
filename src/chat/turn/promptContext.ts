/** Turns a question's context into the blocks of a prompt. Only here do images' bytes join a message. */
import type { PromptBlock } from '../../agents/agent';
import { imagesIn } from '../../protocol/images';
import type { ContextItem } from '../../protocol/transcript';
import type { ChatHost } from '../chatHost';
import { asData } from '../context/blocks';
import { readImage } from '../images/attachedImages';

/** Rejects if an image can no longer be read. */
export async function promptContext(host: ChatHost, context: ContextItem[]): Promise<PromptBlock[]> {
  const blocks: PromptBlock[] = [];
  for (const item of context) {
    blocks.push(asData(item.kind, item.text));
    const [image] = imagesIn([item]);
    if (!image) continue;
    const { mediaType, bytes } = await readImage(host, image);
    blocks.push({ mediaType, data: bytes.toString('base64') });
  }
  return blocks;
}
