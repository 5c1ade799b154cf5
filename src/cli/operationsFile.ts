/** Reads the operations that `drbot propose` and `drbot apply` are given. */
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { isRecord } from '../base/collections';
import { decodeText, NOT_UTF8 } from '../base/decodeText';
import { errorMessage, systemCode } from '../base/errors';
import { clip } from '../base/text';
import { operationsOf } from '../proposals/operations';
import { QueryError } from '../queries/errors';
import { statOf } from '../workspace/disk';
import { absolutePath } from './locate';

const EXPECTED = 'Give a proposal, or a list of operations, as JSON.';

/** `argument` is a file's path from `folder`, `-` for stdin, or the JSON itself. Rejects with a `QueryError`. */
export async function readOperations(argument: string, folder?: string): Promise<unknown[]> {
  return (await readProposal(argument, folder)).operations;
}

/** Like `readOperations`. `needsModel` is true for a proposal that says it was made for a model that exists. */
export async function readProposal(
  argument: string,
  folder?: string,
): Promise<{ operations: unknown[]; needsModel: boolean }> {
  const isInline = /^\s*[[{]/.test(argument);
  const name = argument === '-' ? 'The input' : clip(argument, 120);
  const text = isInline
    ? argument
    : decodeText(await readBytes(argument === '-' ? argument : pathOf(argument, folder)));
  if (text === undefined) throw new QueryError('usage', `${name} ${NOT_UTF8}. Save it as UTF-8.`);
  if (text.trim() === '') throw new QueryError('usage', `${name} is empty. ${EXPECTED}`);

  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new QueryError('usage', `${name} is not JSON (${errorMessage(error)}). ${EXPECTED}`);
  }
  const operations = operationsOf(value);
  if (!operations) throw new QueryError('usage', `${name} has no list of operations. ${EXPECTED}`);
  const kind = isRecord(value) && isRecord(value.target) ? value.target.kind : undefined;
  return { operations, needsModel: kind === 'model' || kind === 'changeset' };
}

/** A shell completes a path from where the user stands, so that is tried after the folder of `-C`. */
function pathOf(typed: string, folder: string | undefined): string {
  const inFolder = absolutePath(typed, absolutePath(folder ?? '.'));
  return statOf(inFolder) ? inFolder : typed;
}

async function readBytes(file: string): Promise<Uint8Array> {
  try {
    return await (file === '-' ? buffer(process.stdin) : readFile(file));
  } catch (error) {
    const cause =
      systemCode(error) === 'ENOENT' ? 'does not exist' : `cannot be read (${errorMessage(error)})`;
    throw new QueryError('usage', `${clip(file)} ${cause}. Name a JSON file, or - for stdin.`);
  }
}
