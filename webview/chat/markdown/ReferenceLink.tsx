/** Checked references, drawn as links or marked as missing. */
import type { ComponentChildren } from 'preact';
import type { Reference } from '../../../src/protocol/transcript';
import { Icon } from '../../shared/controls';
import { ask, here } from '../connection';
import { showsCard } from '../HoverCard';
import { ElementLink } from './ElementLink';
import { opens } from './opens';
import { qualifiersOf } from './qualifiers';
import type { Span } from './spans';
import { elementOf } from './wording';

/**
 * Draws `text`, which begins `offset` characters into the text that the spans were found in. Emphasis or syntax
 * colours may cut a span into pieces: each is drawn as part of the reference, or the first draws all its words.
 */
export function linked(text: string, spans: Span[], offset = 0, isInLink = false): ComponentChildren[] {
  const parts: ComponentChildren[] = [];
  let done = 0;
  for (const span of spans) {
    const start = Math.max(span.start - offset, 0);
    const end = Math.min(span.end - offset, text.length);
    if (start >= end) continue;
    parts.push(text.slice(done, start));
    if (span.words === undefined) {
      parts.push(asWritten(span, text.slice(start, end), span.end - offset <= text.length, isInLink));
    } else if (span.words !== '' && span.start >= offset) {
      parts.push(inWords(span, isInLink));
    }
    done = end;
  }
  return [...parts, text.slice(done)].filter((part) => part !== '');
}

function asWritten({ reference, isPending }: Span, piece: string, isLastPiece: boolean, isInLink: boolean) {
  if (isPending || (isInLink && reference.found)) return piece;
  if (!reference.found && !isLastPiece) return <span class="reference missing-part">{piece}</span>;
  return <ReferenceLink reference={reference}>{piece}</ReferenceLink>;
}

function inWords(span: Span, isInLink: boolean): ComponentChildren {
  const { words, qualifier, isPending, reference } = span;
  const element = elementOf(span);
  if (isPending) return <span class="pending">{words}</span>;
  if (!element) {
    return (
      <em class="predicate" title={`This link is in the model: ${reference.text}`}>
        {words}
      </em>
    );
  }
  if (!isInLink) return <ElementLink element={element} qualifier={qualifier} />;
  return <span data-element-id={element.id}>{words}</span>;
}

interface MarkdownLinkProps {
  reference: Reference;
  /** All the references of its answer. */
  among: readonly Reference[];
  children: ComponentChildren;
}

/** A link whose words the agent chose. They are kept, and an element is still told from its namesakes. */
export function MarkdownLink({ reference, among, children }: MarkdownLinkProps) {
  const element = elementOf({ reference });
  if (!element) return <ReferenceLink reference={reference}>{children}</ReferenceLink>;
  const qualifiers = qualifiersOf(among.flatMap((other) => elementOf({ reference: other }) ?? []));
  return (
    <ElementLink element={element} qualifier={qualifiers.get(element.id)}>
      {children}
    </ElementLink>
  );
}

export function ReferenceLink({
  reference,
  children,
}: {
  reference: Reference;
  children: ComponentChildren;
}) {
  if (!reference.found) return <Missing reference={reference}>{children}</Missing>;
  switch (reference.kind) {
    case 'element':
      return reference.card ? (
        <ElementLink element={reference.card}>{breakable(children, /^([^.]+\.[^.]+\.)(.+)$/)}</ElementLink>
      ) : (
        <>{children}</>
      );
    case 'file': {
      const { path, line } = reference;
      return (
        <a
          class="reference file"
          title={path}
          {...opens(() => ask('view.reveal', { ...here(), path, line }))}
        >
          {breakable(children, /^(.+\/)([^/]+)$/)}
        </a>
      );
    }
    case 'link':
      return (
        <span class="relation" title="This link is in the model">
          {children}
        </span>
      );
  }
}

/** Lets a long id or path break between its parts, and lets a result play down all but its end. */
function breakable(text: ComponentChildren, startAndEnd: RegExp): ComponentChildren {
  const [, start, end] = (typeof text === 'string' ? startAndEnd.exec(text) : null) ?? [];
  if (start === undefined) return text;
  return (
    <>
      <span class="lead-in">
        {start.split(/(?<=[./])/).map((part, index) => [part, <wbr key={index} />])}
      </span>
      {end}
    </>
  );
}

const MISSING_REASONS = {
  element: 'Not in the model.',
  link: 'The model has no such link.',
  file: 'No such file in the workspace.',
};

function Missing({ reference, children }: { reference: Reference; children: ComponentChildren }) {
  const card = reference.kind === 'element' ? reference.card : undefined;
  const reason =
    (reference.kind === 'file' ? reference.reason : undefined) ?? MISSING_REASONS[reference.kind];
  const doubt = reason + (card ? ` The nearest is ${card.id}` : '');
  const nearest = card && opens(() => ask('view.reveal', { ...here(), element: card.id }));
  return (
    <span class="reference missing" tabIndex={0} {...showsCard({ card, doubt })} {...nearest}>
      {children}
      <Icon name="warning" />
      <span class="visually-hidden unselectable"> ({reason})</span>
    </span>
  );
}
