/** Hands pasted, dropped and picked files to the host, and puts a chip for each into the draft. */
import { signal } from '@preact/signals';
import { errorMessage } from '../../../src/base/errors';
import type { Chip } from '../../../src/protocol/chat';
import { attachmentName } from '../../../src/protocol/chips';
import {
  imagesIn,
  MAX_IMAGE_BYTES,
  MAX_IMAGE_NAME_LENGTH,
  MAX_IMAGES,
  notAnImageMessage,
  tooLargeMessage,
} from '../../../src/protocol/images';
import type { Attachment } from '../../../src/protocol/transcript';
import { attach, draftImages, focusRequests } from '../composer/draft';
import { here, host } from '../connection';
import { requestError } from '../state';
import { makeThumbnail } from './pictures';

/** How many files are on their way into the draft. A message waits for them. */
export const addingCount = signal(0);
/** What the user should know about the last paste. */
export const imageNotice = signal<string | undefined>(undefined);

const MAX_LISTED_REFUSALS = 4;
/** Browsers give this name to every image that was copied as pixels. */
const CLIPBOARD_NAME = 'image.png';

let lastAdd = Promise.resolve();
let refusals: string[] = [];

export function addImages(files: File[]): void {
  addChips(files.map((file) => () => imageChip(file, file.name)));
}

export function addPastedImages(files: File[]): void {
  const nameOf = ({ name }: File) => (name === '' || name === CLIPBOARD_NAME ? unusedName() : name);
  addChips(files.map((file) => () => imageChip(file, nameOf(file))));
}

/** Files of the workspace. Those that are no images are attached as `@` would attach them. */
export function addWorkspaceFiles(paths: string[]): void {
  addChips(paths.map((path) => () => workspaceChip(path)));
}

/** The chips keep their order. A refusal keeps none of the others out. */
function addChips(makers: (() => Promise<Chip>)[]): void {
  if (makers.length === 0) return;
  if (addingCount.peek() === 0) {
    refusals = [];
    requestError.value = undefined;
  }
  addingCount.value += makers.length;
  focusRequests.value++;
  for (const makeChip of makers) {
    lastAdd = lastAdd
      .then(makeChip)
      .then(attach, showRefusal)
      .finally(() => addingCount.value--);
  }
}

function showRefusal(error: unknown): void {
  refusals.push(errorMessage(error));
  const listed = refusals.slice(0, MAX_LISTED_REFUSALS);
  const unlisted = refusals.length - listed.length;
  if (unlisted > 0) listed.push(`${unlisted} more could not be attached.`);
  requestError.value = listed.join('\n');
}

async function imageChip(file: File, fullName: string): Promise<Chip> {
  const name = fullName.slice(-MAX_IMAGE_NAME_LENGTH);
  requireRoomFor(name);
  if (file.size > MAX_IMAGE_BYTES) throw new Error(oversizeMessage(name, file));
  const data = await readBase64(file, name);
  const { attachment } = await host.request('image.add', { name, data });
  // The browser tells the format by the bytes too, whichever image type the URL names.
  await makeThumbnail(attachment, `data:image/png;base64,${data}`);
  return { attachment, label: name };
}

async function workspaceChip(path: string): Promise<Chip> {
  const file: Attachment = { kind: 'file', path };
  const [image] = imagesIn([await host.request('context.preview', { ...here(), attachment: file })]);
  if (image) requireRoomFor(image.name);
  const attachment = image ?? file;
  return { attachment, label: attachmentName(attachment) };
}

function requireRoomFor(name: string): void {
  if (draftImages.peek().length < MAX_IMAGES) return;
  throw new Error(`${name} is over the limit of ${MAX_IMAGES} images a message. Send it with the next one.`);
}

/** A large file is not read, so only its name can say that it is no image. */
function oversizeMessage(name: string, { type, size }: File): string {
  return type === '' || type.startsWith('image/') ? tooLargeMessage(name, size) : notAnImageMessage(name);
}

function readBase64(file: File, name: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve(typeof reader.result === 'string' ? (reader.result.split(',')[1] ?? '') : '');
    reader.onerror = () =>
      reject(new Error(`${name} cannot be read. If it is a folder, attach the images in it.`));
    reader.readAsDataURL(file);
  });
}

function unusedName(): string {
  const taken = new Set(draftImages.peek().map(({ name }) => name));
  let number = 1;
  while (taken.has(`Image ${number}`)) number++;
  return `Image ${number}`;
}
