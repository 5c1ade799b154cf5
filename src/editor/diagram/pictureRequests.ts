/** What the tabs of the diagram and of the system map share: checking a page's request, and exporting. */
import path from 'node:path';
import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { EXPORT_FORMATS } from '../../protocol/diagram';
import { ErrorCode } from '../../protocol/errors';
import { ResponseError } from '../../protocol/rpc';
import { noticeText } from '../text/escape';

export const withRoot = z.object({ root: z.string() });
export const withId = z.object({ id: z.string() });
export const withView = z.object({ view: z.optional(z.unknown()) });
const exported = z.object({ format: z.enum(EXPORT_FORMATS), text: z.string() });

export function checked<Schema extends z.ZodMiniType>(schema: Schema, params: unknown): z.output<Schema> {
  const result = schema.safeParse(params);
  if (!result.success)
    throw new ResponseError(ErrorCode.badParameters, 'The request is malformed. Open the diagram again.');
  return result.data;
}

/** An SVG file is offered in `folder`, under a name made from `title`. */
export async function exportPicture(params: unknown, folder: string, title: string): Promise<void> {
  const { format, text } = checked(exported, params);
  const name = title.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 90);
  await (format === 'svg' ? saveSvg(path.join(folder, `${name}.svg`), text) : copyMermaid(text));
}

async function saveSvg(offeredFile: string, text: string): Promise<void> {
  const defaultUri = vscode.Uri.file(offeredFile);
  const uri = await vscode.window.showSaveDialog({ defaultUri, filters: { SVG: ['svg'] } });
  if (!uri) return;
  await vscode.workspace.fs.writeFile(uri, Buffer.from(text));
  void vscode.window.showInformationMessage(noticeText(`Saved ${vscode.workspace.asRelativePath(uri)}.`));
}

async function copyMermaid(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  void vscode.window.showInformationMessage(
    'Copied the diagram as Mermaid. Paste it into a mermaid code block.',
  );
}
