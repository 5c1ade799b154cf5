/** The sentences of a proposal's card. */
import type { ProposedChange } from '../../../src/protocol/proposal';
import { ElementLink } from '../markdown/ElementLink';
import { ReferenceLink } from '../markdown/ReferenceLink';
import { withPlaces } from './shortPaths';

interface SummaryProps {
  of: Pick<ProposedChange, 'summary' | 'summaryParts'>;
  /** The elements that cannot be opened, by id. */
  absent: ReadonlySet<string>;
  /** Rewrites the text between the elements. */
  reword?: (text: string) => string;
}

export function Summary({ of, absent, reword = (text) => text }: SummaryProps) {
  const parts = (of.summaryParts ?? [of.summary]).map((part, index) => {
    if (typeof part === 'string') return breakable(reword(part));
    // The state of its code is left out, as Apply changes it.
    const { id, name, layer, type } = part;
    if (!absent.has(id)) return <ElementLink key={index} element={{ id, name, layer, type }} />;
    return (
      <span key={index} class="proposal-name" data-layer={layer} title={id}>
        {name}
      </span>
    );
  });
  return <span>{parts}</span>;
}

/** A reason that DrBot wrote, with its places in the code as links. */
export function Evidence({ text }: { text: string }) {
  const parts = withPlaces(text).map((part, index) => {
    if (typeof part === 'string') return breakable(part);
    const { path, line, label } = part;
    return (
      <ReferenceLink key={index} reference={{ kind: 'file', text: label, found: true, path, line }}>
        {label}
      </ReferenceLink>
    );
  });
  return <>{parts}</>;
}

/** Lets a path break after a slash, and not inside a word. */
export function breakable(text: string) {
  return text.split(/(?<=\/)/).map((part, index) => [index > 0 && <wbr key={index} />, part]);
}
