/** Checked references, drawn as links or marked as missing. */
import type { ComponentChildren } from 'preact';
import type { ElementCard } from '../../../src/protocol/element';
import type { Reference } from '../../../src/protocol/transcript';
import { Icon } from '../../shared/controls';
import { ask, here } from '../connection';
import { showsCard } from '../HoverCard';
import type { Span } from './spans';

/** Draws `text`, which begins `offset` characters into the text that the spans were found in. */
export function linked(text: string, spans: Span[], offset = 0): ComponentChildren[] {
  const parts: ComponentChildren[] = [];
  let done = 0;
  for (const { start, end, reference } of spans) {
    if (start < offset || end > offset + text.length) continue;
    parts.push(
      text.slice(done, start - offset),
      <ReferenceLink reference={reference}>{text.slice(start - offset, end - offset)}</ReferenceLink>,
    );
    done = end - offset;
  }
  return [...parts, text.slice(done)];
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
        <ElementLink card={reference.card}>{parted(children, /^([^.]+\.[^.]+\.)(.+)$/)}</ElementLink>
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
          {parted(children, /^(.+\/)([^/]+)$/)}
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

export function ElementLink({ card, children }: { card: ElementCard; children: ComponentChildren }) {
  return (
    <a
      class="reference element"
      data-layer={card.layer}
      {...showsCard({ card })}
      {...opens(() => ask('view.reveal', { ...here(), element: card.id }))}
    >
      {children}
    </a>
  );
}

/** Lets a long id or path break between its parts, and lets a result play down all but its end. */
function parted(text: ComponentChildren, startAndEnd: RegExp): ComponentChildren {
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

const DOUBTS = {
  element: 'Not in the model.',
  link: 'The model has no such link.',
  file: 'No such file in the workspace.',
};

function Missing({ reference, children }: { reference: Reference; children: ComponentChildren }) {
  const card = reference.kind === 'element' ? reference.card : undefined;
  const doubt = DOUBTS[reference.kind] + (card ? ` The nearest is ${card.id}` : '');
  const nearest = card && opens(() => ask('view.reveal', { ...here(), element: card.id }));
  return (
    <span class="reference missing" tabIndex={0} {...showsCard({ card, doubt })} {...nearest}>
      {children}
      <Icon name="warning" />
      <span class="visually-hidden unselectable"> ({DOUBTS[reference.kind]})</span>
    </span>
  );
}

/** With no `href`, the editor does not try to open the link itself. */
function opens(open: () => void) {
  return {
    role: 'link' as const,
    tabIndex: 0,
    onClick: open,
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key === 'Enter') open();
    },
  };
}
