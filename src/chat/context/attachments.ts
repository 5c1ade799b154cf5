/** Turns an attachment into the exact text that the agent gets. */
import { stat } from 'node:fs/promises';
import { errorMessage } from '../../base/errors';
import { attachmentName } from '../../protocol/chips';
import type { Attachment, ContextItem } from '../../protocol/transcript';
import { addImageFile, imageItem, readImage } from '../images/attachedImages';
import { badRequest } from '../turn/blockers';
import type { ChatModel } from './chatModel';
import { clipped } from './blocks';
import { describeAroundCursor } from './aroundCursor';
import { readAttachedText } from './attachedText';
import { describeDiff } from './reviewDiff';

const MAX_FILE_LENGTH = 48_000;

export function describeAttachments(chatModel: ChatModel, attachments: Attachment[]): Promise<ContextItem[]> {
  return Promise.all(attachments.map((attachment) => describeAttachment(chatModel, attachment)));
}

/** Rejects with a bad-parameters error that says what is wrong with the attachment. */
export async function describeAttachment(chatModel: ChatModel, attachment: Attachment): Promise<ContextItem> {
  try {
    switch (attachment.kind) {
      case 'element': {
        const { data, text } = await chatModel.model.onScreen.query('find', { id: attachment.id });
        return {
          kind: 'element',
          label: data.name,
          layer: data.layer,
          text: `An attached element, with its direct links:\n${text}`,
        };
      }
      case 'file':
        return await describeFile(chatModel, attachment);
      case 'diff':
        return await describeDiff(chatModel, attachment);
      case 'image':
        await readImage(chatModel.host, attachment);
        return imageItem(attachment);
    }
  } catch (error) {
    throw badRequest(`The attached ${attachment.kind} cannot be sent. ${errorMessage(error)}`);
  }
}

async function describeFile(
  { files, model, host }: ChatModel,
  { path: written, lines, cursorLine }: Attachment & { kind: 'file' },
): Promise<ContextItem> {
  const file = await files.resolve(written);
  if (file === undefined) throw new Error(`${written} is not in the workspace. Remove it from the message.`);
  const name = files.label(file);
  const label = attachmentName({ kind: 'file', path: file, lines });
  const stats = await stat(file);
  if (stats.isDirectory()) {
    const { text } = await model.query('source', { file });
    return { kind: 'file', label, text: `The attached folder ${name}:\n${text}` };
  }

  const image = stats.isFile() ? await addImageFile(host, file, label) : undefined;
  if (image)
    return { kind: 'file', label, text: `The attached image file ${name} follows.`, image: image.id };

  const content = await readAttachedText(host, file, name);
  if (content === undefined) {
    return {
      kind: 'file',
      label: `${label} (not included)`,
      text: `The attached file ${name} is binary or very large, and is not included.`,
    };
  }
  if (!lines && cursorLine !== undefined)
    return { kind: 'file', label, text: describeAroundCursor(name, content, cursorLine, MAX_FILE_LENGTH) };
  if (!lines)
    return { kind: 'file', label, text: `The attached file ${name}:\n${clipped(content, MAX_FILE_LENGTH)}` };
  const all = content.split('\n');
  const [first, last] = [Math.min(...lines), Math.min(Math.max(...lines), all.length)];
  if (first > all.length) throw new Error(`${name} has no line ${first}. Select the text again.`);
  const text = clipped(all.slice(first - 1, last).join('\n'), MAX_FILE_LENGTH);
  return { kind: 'file', label, text: `Lines ${first} to ${last} of the attached file ${name}:\n${text}` };
}
