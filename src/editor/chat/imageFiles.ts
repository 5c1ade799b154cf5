/** Shows a stored image in an editor: read-only, and under its own name in place of its hash. */
import path from 'node:path';
import * as vscode from 'vscode';
import type { ChatHost } from '../../chat/chatHost';
import { readImage } from '../../chat/images/attachedImages';
import { imageAttachmentSchema } from '../../chat/schemas';
import type { ImageAttachment } from '../../protocol/transcript';

const SCHEME = 'drbot-image';

export async function openImage({ id, name }: ImageAttachment): Promise<void> {
  // The editor chooses its viewer by the ending, which the name may lack or have wrong.
  const stem = name.replace(/\.(?:png|jpe?g|gif|webp)$/i, '').replace(/[\\/]/g, ' ');
  const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${id}/${stem}${path.extname(id)}` });
  await vscode.commands.executeCommand('vscode.open', uri);
}

export function registerImageFiles(host: ChatHost): vscode.Disposable {
  const readFile = async (uri: vscode.Uri) => {
    const [, id, name] = uri.path.split('/');
    const image = imageAttachmentSchema.safeParse({ kind: 'image', id, name }).data;
    if (!image) throw vscode.FileSystemError.FileNotFound(uri);
    const { bytes } = await readImage(host, image);
    return bytes;
  };
  const refuse = (uri: vscode.Uri) => {
    throw vscode.FileSystemError.NoPermissions(uri);
  };
  const never = () => new vscode.Disposable(() => undefined);
  const provider: vscode.FileSystemProvider = {
    readFile,
    async stat(uri) {
      const { length } = await readFile(uri);
      return { type: vscode.FileType.File, size: length, ctime: 0, mtime: 0 };
    },
    readDirectory: () => [],
    onDidChangeFile: never,
    watch: never,
    createDirectory: refuse,
    writeFile: refuse,
    delete: refuse,
    rename: refuse,
  };
  return vscode.workspace.registerFileSystemProvider(SCHEME, provider, { isReadonly: true });
}
