/** Makes a command of a query. */
import { buffer } from 'node:stream/consumers';
import { Option, type Command } from 'commander';
import { isRecord } from '../base/collections';
import { decodeText, NOT_UTF8 } from '../base/decodeText';
import { inputFromWords, usageOf, type Query } from '../queries/catalogue';
import { QueryError } from '../queries/errors';
import { formatsOf, type Format } from '../queries/formats/formats';
import { runQuery } from '../queries/run';
import { codeIndexAccess } from '../workspace/code/codeIndexAccess';
import { statOf } from '../workspace/disk';
import { applyAdvice } from './applyAdvice';
import { openModel } from './openModel';
import { readOperations } from './operationsFile';
import { showIndexProgress } from './indexProgress';
import { absolutePath } from './locate';
import { ExitCode, colourResult, painter, safeJson } from './output';

type Options = Record<string, string | boolean | undefined> & {
  json?: boolean;
  format?: Format | 'text' | 'json';
  folder?: string;
};

export function addQueryCommand(program: Command, query: Query, setExitCode: (code: number) => void): void {
  const { properties } = query.jsonSchema;
  const inputs = usageOf(query).slice(query.name.length).trim();
  const command = program
    .command(query.name)
    .summary(query.summary)
    .description(query.description)
    .usage(`${inputs} [options]`.trim());
  // The catalogue's own parser says what is missing or spare, in the same words everywhere.
  command.allowExcessArguments();
  // SQL may begin with a comment, which looks like an option.
  command.allowUnknownOption(query.traits.isVerbatim);
  for (const name of query.positional) command.argument(`[${name}]`, properties[name]?.description);
  for (const [name, field] of Object.entries(properties)) {
    if (query.positional.includes(name)) continue;
    const value =
      field.type === 'boolean'
        ? ''
        : ` <${field.enum?.join('|') ?? (field.type === 'string' ? 'name' : 'n')}>`;
    const defaultText = field.default === undefined ? '' : ` (default: ${JSON.stringify(field.default)})`;
    command.addOption(new Option(`--${name}${value}`, `${field.description ?? ''}${defaultText}`));
  }
  command
    .option('--json', 'Print the result as JSON')
    .addOption(
      new Option('--format <format>', 'Print the result in this form')
        .choices(['text', 'json', ...formatsOf(query.traits.formats)])
        .conflicts('json'),
    )
    .addHelpText(
      'after',
      `\nExamples:\n${query.examples.map((example) => `  drbot ${query.name} ${example}`.trimEnd()).join('\n')}`,
    )
    .action(async () =>
      setExitCode(await runCommand(query, command.args, command.optsWithGlobals<Options>())),
    );
}

async function runCommand(
  query: Query,
  words: readonly string[],
  { json, format = json ? 'json' : 'text', folder, ...options }: Options,
): Promise<number> {
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${String(value)}`);
  const input = inputFromWords(query, [...flags, ...(await bareWords(query, words, folder))]);
  // A service that reads SARIF takes a finding that is left out for one that was mended.
  if (format === 'sarif') input.limit ??= Number.MAX_SAFE_INTEGER;
  const { model, location } = await openModel(folder, query.traits);
  // A shell completes a path from where the user stands, which need not be the model's root.
  const workingFolder = absolutePath(folder ?? '.');
  for (const name of workingFolder === location.root ? [] : query.traits.pathInputs) {
    const typed = input[name];
    if (typeof typed !== 'string') continue;
    const absolute = absolutePath(typed, workingFolder);
    if (statOf(absolute)) input[name] = absolute;
  }
  const exportFormat = format === 'text' || format === 'json' ? undefined : format;
  const { data, text } = await runQuery(
    model,
    location,
    { mayStartProcesses: true, codeIndex: codeIndexAccess(location, { onProgress: showIndexProgress }) },
    query.name,
    input,
    exportFormat,
  );
  const shown = format === 'text' ? colourResult(text, painter(process.stdout)) : text;
  process.stdout.write(`${format === 'json' ? safeJson(data, 2) : shown}\n`);
  if (format === 'text' && query.traits.proposalTitle !== undefined && isApplicable(data)) {
    const args = process.argv.slice(2);
    process.stdout.write(`${applyAdvice(args, folder)}\n`);
  }
  return query.traits.isFailure(data) ? ExitCode.failure : ExitCode.ok;
}

function isApplicable(proposal: unknown): boolean {
  if (!isRecord(proposal)) return false;
  const { operations, problems } = proposal;
  return (
    Array.isArray(operations) && operations.length > 0 && Array.isArray(problems) && problems.length === 0
  );
}

/** Verbatim text may come from stdin. Among its words, one that is shaped like an option is an unknown option. */
async function bareWords(
  query: Query,
  words: readonly string[],
  folder: string | undefined,
): Promise<readonly string[]> {
  if (!query.traits.isVerbatim) return ['--', ...(await withOperationsRead(query, words, folder))];
  if (words.length !== 1 || words[0] !== '-') return words;
  const text = decodeText(await buffer(process.stdin));
  if (text === undefined) throw new QueryError('usage', `The input ${NOT_UTF8}. Save it as UTF-8.`);
  return ['--', text.replace(/\r+\n|\r/g, '\n')];
}

/** Replaces the name of a file of operations by their JSON. */
async function withOperationsRead(
  query: Query,
  words: readonly string[],
  folder: string | undefined,
): Promise<readonly string[]> {
  if (!query.traits.readsOperations || words.length === 0) return words;
  return [JSON.stringify(await readOperations(words.join(' '), folder))];
}
