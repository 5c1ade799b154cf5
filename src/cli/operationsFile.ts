/** Reads the operations that `drbot propose` and `drbot apply` are given. */
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { decodeText, NOT_UTF8 } from '../base/decodeText';
import { errorMessage, systemCode } from '../base/errors';
import { clip } from '../base/text';
import { operationsOf } from '../proposals/operations';
import { QueryError } from '../queries/errors';

const EXPECTED = 'Give a proposal, or a list of operations, as JSON.';

/** `argument` is a file's path, `-` for stdin, or the JSON itself. Rejects with a `QueryError`. */
export async function readOperations(argument: string): Promise<unknown[]> {
  const isInline = /^\s*[[{]/.test(argument);
  const name = argument === '-' ? 'The input' : clip(argument, 120);
  const text = isInline ? argument : decodeText(await readBytes(argument));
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
  return operations;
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
