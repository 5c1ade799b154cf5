/** `drbot chat`: a conversation on the terminal, or one question a line from a pipe. */
import { createInterface } from 'node:readline';
import { runSlashCommand } from '../../chat/conversation/slashCommands';
import { SLASH_COMMANDS } from '../../chat/setup';
import { CHAT_COMMANDS, commandNameOf } from '../../protocol/commands';
import { NOT_UTF8 } from '../../base/decodeText';
import { errorMessage } from '../../base/errors';
import { ResponseError } from '../../protocol/rpc';
import { clip } from '../../base/text';
import { ExitCode } from '../output';
import { Printer } from './printer';
import { ApprovalPrompts } from './approvalPrompts';
import { hasTerminal, openTerminalSession, type ConversationOptions } from './terminalHost';

const COMMANDS = [...SLASH_COMMANDS, ...CHAT_COMMANDS];
const HELP = COMMANDS.map(({ usage, summary }) => `${usage.padEnd(20)}${summary}`).join('\n');

/** What readline makes of bytes that are not UTF-8. */
const UNDECODED = /[\uFFFD\0]/;

export async function chat(options: ConversationOptions): Promise<number> {
  const printer: Printer = new Printer(() => conversation.link.agentInfo.billing);
  const session = await openTerminalSession(options, (notification) => {
    printer.print(notification);
    prompts.handleNotification(notification);
  });
  let conversation = session.conversations.create();
  void conversation.warm();
  const { data } = await (await conversation.requireChatModel()).model.query('overview', {});
  printer.printStatus(
    'bold',
    `${clip(data.name, 120)}: ${data.elements} elements. Ask, or type /help. exit ends the chat; Ctrl+C stops an answer.`,
  );

  const input = createInterface({
    input: process.stdin,
    output: process.stderr,
    terminal: hasTerminal(),
    prompt: '> ',
    completer,
  });
  const prompts = new ApprovalPrompts(
    () => conversation,
    (prompt, signal) =>
      new Promise((resolve, reject) => {
        const giveUp = () => reject(new Error('No answer was given.'));
        signal.addEventListener('abort', giveUp);
        input.once('close', giveUp).question(prompt, { signal }, (line) => {
          input.off('close', giveUp);
          resolve(line);
        });
      }),
  );
  let open = true;
  const prompt = () => {
    if (open && hasTerminal()) input.prompt();
  };
  const interrupt = () => {
    if (conversation.cancel()) return;
    if (input.line) input.write('', { ctrl: true, name: 'u' });
    else input.close();
  };
  input.on('SIGINT', interrupt).on('close', () => (open = false));
  process.on('SIGINT', interrupt);

  const commandActions = {
    help: () => printer.printStatus('dim', HELP),
    async clear() {
      await session.conversations.close(conversation.id);
      conversation = session.conversations.create();
      void conversation.warm();
      printer.printStatus('dim', 'This is a new chat.');
    },
  };

  let { attachments } = session;
  let hasEarlierFailure = false;
  /** A `/retry` that succeeds clears this. */
  let hasLastQuestionFailed = false;
  prompt();
  for await (const typed of input) {
    const line = typed.trim();
    if (/^\/?(exit|quit|q)$/i.test(line)) break;
    try {
      if (UNDECODED.test(line))
        throw new Error(`A line was not sent, as it ${NOT_UTF8}. Convert it to UTF-8, as with iconv.`);
      if (commandNameOf(line) !== undefined) {
        const result = await runSlashCommand(conversation, line, commandActions);
        if (result) hasLastQuestionFailed = result.status === 'error';
      } else if (line) {
        const sent = attachments;
        attachments = [];
        hasEarlierFailure ||= hasLastQuestionFailed;
        hasLastQuestionFailed =
          (await conversation.send({ text: line, attachments: sent })).status === 'error';
      }
    } catch (error) {
      const isInTranscript = error instanceof ResponseError && error.data !== undefined;
      if (isInTranscript) hasLastQuestionFailed = true;
      else {
        hasEarlierFailure = true;
        printer.printStatus('red', errorMessage(error));
      }
    }
    prompt();
  }
  input.close();
  await session.close();
  // A person has seen each failure; a script can only see the code.
  return (hasEarlierFailure || hasLastQuestionFailed) && !hasTerminal() ? ExitCode.failure : ExitCode.ok;
}

function completer(line: string): [string[], string] {
  return [COMMANDS.map(({ name }) => `/${name} `).filter((command) => command.startsWith(line)), line];
}
