/** `drbot ask`: one question, through the same JSON-RPC method as the sidebar's. */
import { createInterface } from 'node:readline/promises';
import { decodeText, NOT_UTF8 } from '../../base/decodeText';
import { chatHandlers } from '../../chat/chatService';
import { MAX_QUESTION_BYTES, type ChatNotification } from '../../protocol/chat';
import { errorMessage } from '../../base/errors';
import { ErrorCode } from '../../protocol/errors';
import { ResponseError } from '../../protocol/rpc';
import { isQueryError } from '../../queries/errors';
import { printable } from '../../base/text';
import { ExitCode, printError, safeJson } from '../output';
import { Printer } from './printer';
import { ApprovalPrompts, type ReadLine } from './approvalPrompts';
import { openTerminalSession, type ConversationOptions, type TerminalSession } from './terminalHost';

export async function ask(question: string, options: ConversationOptions): Promise<number> {
  const printJson = (message: object) =>
    process.stdout.write(`${safeJson({ jsonrpc: '2.0', ...message })}\n`);
  const printer = new Printer(() => conversation()?.link.agentInfo.billing);
  let session: TerminalSession | undefined;
  const conversation = () => session?.conversations.all[0];
  const prompts = new ApprovalPrompts(conversation, readLine);
  const notify = (notification: ChatNotification) => {
    if (options.json) printJson(notification);
    else printer.print(notification);
    prompts.handleNotification(notification);
  };

  try {
    const message = question === '-' ? await readQuestion() : question;
    session = await openTerminalSession(options, notify);
    process.on('SIGINT', () => conversation()?.cancel());
    const result = await chatHandlers(session.conversations)['chat.send']({
      message,
      attachments: session.attachments,
    });
    if (options.json) printJson({ id: 1, result });
    return result.status === 'complete' ? ExitCode.ok : ExitCode.failure;
  } catch (thrown) {
    const error = asResponseError(thrown);
    if (options.json) printJson({ id: 1, error: error.toJson() });
    // With `data`, the failure has been printed as part of the transcript.
    if (options.json || error.data === undefined) printError(printable(error.message));
    return error.code === ErrorCode.badParameters ? ExitCode.usage : ExitCode.failure;
  } finally {
    await session?.close();
  }
}

function asResponseError(error: unknown): ResponseError<unknown> {
  if (error instanceof ResponseError) return error as ResponseError<unknown>;
  if (!isQueryError(error)) return new ResponseError(ErrorCode.launchFailed, errorMessage(error));
  return new ResponseError(
    error.kind === 'usage' ? ErrorCode.badParameters : ErrorCode.noModel,
    error.message,
  );
}

/** Stops reading once the question is certain to be refused for its size. */
async function readQuestion(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > 3 * MAX_QUESTION_BYTES) return Buffer.concat(chunks).toString();
  }
  const question = decodeText(Buffer.concat(chunks));
  if (question === undefined) {
    throw new ResponseError(
      ErrorCode.badParameters,
      `The question on stdin ${NOT_UTF8}. Convert it to UTF-8, as with iconv.`,
    );
  }
  return question.replace(/\r?\n$/, '');
}

const readLine: ReadLine = (prompt, signal) => {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on('SIGINT', () => process.emit('SIGINT', 'SIGINT'));
  return new Promise<string>((resolve, reject) => {
    terminal.on('close', () => reject(new Error('The input ended.')));
    terminal.question(prompt, { signal }).then(resolve, reject);
  }).finally(() => terminal.close());
};
