/** A conversation as a Markdown document. */
import { tally, type Entry } from '../../protocol/transcript';

export function toMarkdown(title: string, entries: Entry[]): string {
  return `${[`# ${title}`, ...entries.flatMap(blocksOf)].filter(Boolean).join('\n\n')}\n`;
}

function blocksOf(entry: Entry): (string | undefined)[] {
  switch (entry.kind) {
    case 'user': {
      const labels = entry.context.map(({ label }) => label).join('; ');
      return ['## You', entry.text, labels && `Sent with: ${labels}`, '## DrBot'];
    }
    case 'text':
      return [entry.text];
    case 'thinking':
      return [];
    case 'tool':
      return [
        `Tool: ${entry.query ?? entry.name} (${entry.state})`,
        fenced(entry.command ?? JSON.stringify(entry.input ?? {})),
        entry.result && fenced(entry.result),
      ];
    case 'approval': {
      const answers = Object.entries(entry.answers ?? {}).map((pair) => `- ${pair.join(' ')}`);
      return [
        answers.length > 0 ? answers.join('\n') : `Approval for ${entry.tool}: ${entry.state}`,
        entry.reason,
      ];
    }
    case 'query':
      return [`### ${entry.title}`, fenced(entry.text)];
    case 'plan':
      return [
        entry.steps.map((step) => `- [${step.status === 'completed' ? 'x' : ' '}] ${step.text}`).join('\n'),
      ];
    case 'notice':
      return [`> ${entry.text}`];
    case 'end': {
      const missing = entry.citations.filter(({ found }) => !found).map(({ text }) => `\`${text}\``);
      return [
        entry.status === 'cancelled' ? '> Stopped.' : entry.failure && `> Failed: ${entry.failure.message}`,
        entry.citations.length > 0
          ? `> ${[tally(entry.citations, entry.unchecked), missing.join(', ')].filter(Boolean).join(': ')}`
          : '',
      ];
    }
  }
}

/** A fence longer than any run of backticks in the text. */
function fenced(text: string): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}
