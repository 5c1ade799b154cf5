/** The `drbot` command. The MCP server and conversations are bundles of their own, so that queries start fast. */
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import type { PermissionMode } from '../protocol/agent';
import { catalogue, queryNamed, usageOf } from '../queries/catalogue';
import { toQueryError } from '../queries/errors';
import { exactModel, locateModel } from './locate';
import { ExitCode, handleOutputErrors, printError } from './output';
import { addQueryCommand } from './queryCommand';

interface ConversationOptions {
  folder?: string;
  element?: string[];
  permissions?: PermissionMode;
  acp?: string;
  json?: boolean;
}

const PERMISSION_MODES: PermissionMode[] = ['readOnly', 'ask', 'bypass'];

const EXAMPLES = `
Examples:
  drbot sample allotment
  drbot overview -C allotment
  drbot search what happens when a sensor goes quiet
  drbot impact Valve Controller --depth 3
  drbot gaps --type requirement --to testing
  drbot changes --branch
  drbot ask "What breaks if the readings collection changes?"

Run "drbot <command> --help" for a command's options.
Exit codes: 0; 1 for a failure, or a check with findings; 2 for wrong usage.`;

function setExitCode(code: number): void {
  process.exitCode = code;
}

function createProgram(first: string | undefined): Command {
  const program = new Command('drbot')
    .description('Query and talk to a Documentation Robotics architecture model.')
    .version(version)
    .option('-C, --folder <folder>', 'Work as if started in this folder')
    .configureHelp({
      showGlobalOptions: true,
      subcommandTerm: (command) => {
        const query = queryNamed(command.name());
        const inputs = command.registeredArguments.map((argument) => `<${argument.name()}>`);
        return query ? usageOf(query) : [command.name(), ...inputs].join(' ');
      },
    })
    .showHelpAfterError('Add --help for usage.')
    .addHelpText('after', EXAMPLES)
    .exitOverride();

  // Describing every query's options takes a noticeable share of a query's whole run.
  const chosen = queryNamed(first ?? '');
  for (const query of chosen ? [chosen] : catalogue) addQueryCommand(program, query, setExitCode);

  conversationCommand(program, 'ask', 'Ask the agent one question')
    .argument('<question...>', 'The question, or - to read it from stdin')
    .option('--json', "Print the protocol's notifications, one a line, and last the response")
    .addHelpText(
      'after',
      '\nExamples:\n  drbot ask "Which requirements have no test?"\n  git diff | drbot ask - --permissions readOnly',
    )
    .action(async (words: string[], _, command: Command) => {
      const { ask } = await import('./conversation/index');
      setExitCode(await ask(words.join(' '), command.optsWithGlobals<ConversationOptions>()));
    });

  conversationCommand(program, 'chat', 'Hold a conversation with the agent')
    .addHelpText('after', '\nexit, quit, q or Ctrl+D ends it. Ctrl+C stops an answer.')
    .action(async (_, command: Command) => {
      const { chat } = await import('./conversation/index');
      setExitCode(await chat(command.optsWithGlobals<ConversationOptions>()));
    });

  program
    .command('apply')
    .description('Write a proposal to the model, or create the model')
    .argument('<file>', 'A proposal or a list of operations as JSON, or - for stdin')
    .option('--json', 'Print the proposal, and the files written, as JSON')
    .addHelpText('after', '\nExamples:\n  drbot apply changes.json\n  drbot sync --json | drbot apply -')
    .action(async (file: string, _, command: Command) => {
      const { apply } = await import('./applyCommand');
      setExitCode(await apply(file, command.optsWithGlobals<{ folder?: string; json?: boolean }>()));
    });

  program
    .command('sample')
    .description('Copy the sample, with a git history and some drift to try the queries on')
    .argument('<folder>', 'A folder that is new or empty')
    .addHelpText('after', '\nExample:\n  drbot sample allotment && drbot drift -C allotment')
    .action(async (folder: string, _, command: Command) => {
      const { sample } = await import('./sampleCommand');
      await sample(folder, command.optsWithGlobals<{ folder?: string }>());
    });

  program
    .command('mcp')
    .description('Serve the queries to an MCP client on stdio')
    .option('--manifest <file>', 'Serve exactly this model, with the folder of -C as its root')
    .addHelpText('after', '\nExample:\n  claude mcp add dr -- drbot mcp -C /path/to/project')
    .action(async (_, command: Command) => {
      const { folder = '.', manifest } = command.optsWithGlobals<{ folder?: string; manifest?: string }>();
      const { serveMcp } = await import('./mcp');
      serveMcp(
        async (needs) =>
          manifest === undefined ? locateModel(folder, needs) : exactModel(folder, manifest, needs),
        version,
      );
    });
  return program;
}

function conversationCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option(
      '--element <id>',
      'Attach an element and its links; may be repeated',
      (id, ids: string[] | undefined) => [...(ids ?? []), id],
    )
    .addOption(new Option('--permissions <mode>', 'What the agent may do').choices(PERMISSION_MODES))
    .option('--acp <command>', 'Use this Agent Client Protocol agent instead of Claude Code');
}

handleOutputErrors();
createProgram(process.argv[2])
  .parseAsync()
  .catch((thrown: unknown) => {
    if (thrown instanceof CommanderError) setExitCode(thrown.exitCode === 0 ? ExitCode.ok : ExitCode.usage);
    else {
      const error = toQueryError(thrown);
      printError(error.message);
      setExitCode(error.kind === 'usage' ? ExitCode.usage : ExitCode.failure);
    }
  });
