/** `drbot chat`: a conversation on the terminal, or one question a line from a pipe. */
import { createInterface } from 'node:readline';
import type { Conversation } from '../../chat/conversation/conversation';
import { correctionQuestion, retryQuestion } from '../../chat/conversation/followUps';
import { runCommand } from '../../chat/conversation/queryResults';
import { slashCommands } from '../../chat/setup';
import { slashCommandOf } from '../../protocol/chat';
import { errorMessage } from '../../base/errors';
import { ResponseError } from '../../protocol/rpc';
import type { Attachment } from '../../protocol/transcript';
import { clip } from '../../base/text';
import { ExitCode } from '../output';
import { Printer } from './printer';
import { ApprovalPrompts } from './approvalPrompts';
import { hasTerminal, openTerminalSession, type ConversationOptions } from './terminalHost';

const HELP = [
  ...slashCommands(),
  { usage: '/retry', summary: 'Ask the last question again' },
  { usage: '/correct', summary: 'Have the agent correct the references that were not found' },
]
  .map(({ usage, summary }) => `${usage.padEnd(20)}${summary}`)
  .join('\n');

export async function chat(options: ConversationOptions): Promise<number> {
  const printer = new Printer();
  const session = await openTerminalSession(options, (notification) => {
    printer.print(notification);
    prompts.handleNotification(notification);
  });
  const conversation = session.conversations.create();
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

  let { attachments } = session;
  let failed = false;
  prompt();
  for await (const typed of input) {
    const line = typed.trim();
    if (/^\/?(exit|quit|q)$/i.test(line)) break;
    try {
      if (line === '/help' || line === '/') printer.printStatus('dim', HELP);
      else if (slashCommandOf(line, slashCommands()))
        await runCommand(conversation.transcript, await conversation.requireChatModel(), line);
      else if (line) {
        const sent = attachments;
        attachments = [];
        failed = (await conversation.send(questionFor(conversation, line, sent))).status === 'error';
      }
    } catch (error) {
      failed = true;
      if (!(error instanceof ResponseError && error.data)) printer.printStatus('red', errorMessage(error));
    }
    prompt();
  }
  input.close();
  await session.close();
  // A person has seen each failure; a script can only see the code.
  return failed && !hasTerminal() ? ExitCode.failure : ExitCode.ok;
}

function questionFor({ transcript }: Conversation, line: string, attachments: Attachment[]) {
  if (line === '/retry') return retryQuestion(transcript.entries);
  return line === '/correct' ? correctionQuestion(transcript.entries) : { text: line, attachments };
}

function completer(line: string): [string[], string] {
  return [
    slashCommands()
      .map(({ name }) => `/${name} `)
      .filter((command) => command.startsWith(line)),
    line,
  ];
}
