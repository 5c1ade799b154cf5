/** A proposal as text. Its JSON is always whole; only this text is paged. */
import { clip, count, indent } from '../../base/text';
import { targetText, type OpenQuestion, type Proposal } from '../../protocol/proposal';
import { pageText } from './page';

type Rendered = Proposal & { open?: readonly OpenQuestion[] };

interface Item {
  heading: string;
  lines: string[];
}

export function renderProposal(proposal: Rendered, { offset = 0 }: { offset?: number } = {}): string {
  const items = itemsOf(proposal);
  const page = { total: items.length, offset, items: items.slice(offset) };
  return pageText(page, (shown) => [
    headline(proposal),
    proposal.checked,
    ...shown.flatMap(({ heading, lines }, index) => [
      ...(heading === shown[index - 1]?.heading ? [] : [`${heading}:`]),
      ...indent(lines),
    ]),
  ]);
}

export function problemLines({ problems }: Proposal): string[] {
  return problems.map(({ operation, message }) =>
    operation === undefined ? clip(message, 1500) : `Operation ${operation + 1}: ${clip(message, 1500)}`,
  );
}

function headline({ problems, changes, target }: Proposal): string {
  if (problems.length > 0) {
    return `This proposal has ${count(problems.length, 'problem')}, and cannot be applied. Mend them all, and propose the whole batch again.`;
  }
  if (changes.length === 0) return 'There is nothing to change.';
  return `A valid proposal of ${count(changes.length, 'change')}. Nothing is written until the user applies it. ${targetText(target)}`;
}

function itemsOf(proposal: Rendered): Item[] {
  const { warnings, changes, problems, open = [] } = proposal;
  const section = (heading: string, texts: readonly string[]) =>
    texts.map((text) => ({ heading, lines: [text] }));
  const described = changes.map(({ operation, op, summary, details, reason, elements }) => ({
    heading: 'Changes',
    lines: [
      `${operation + 1}. ${summary}${op === 'link' || op === 'unlink' ? '' : ` [${clip(elements.join(' '))}]`}`,
      ...indent([...details, ...(reason ? [`Why: ${clip(reason, 600)}`] : [])]),
    ],
  }));
  return [
    ...section('Problems', problemLines(proposal)),
    ...section(
      'Warnings',
      warnings.map((warning) => clip(warning, 600)),
    ),
    ...(problems.length > 0 ? [] : described),
    ...section(
      'Left open, as it would be a guess',
      open.map(({ summary }) => clip(summary, 600)),
    ),
  ];
}
