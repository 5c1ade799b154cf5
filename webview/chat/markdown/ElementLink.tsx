/** An element's name in its layer's colour. It opens the element's definition, and its card shows the id. */
import type { ComponentChildren } from 'preact';
import { isCodeGone, type ElementRef } from '../../../src/protocol/element';
import { Icon } from '../../shared/controls';
import { ask, here } from '../connection';
import { showsCard } from '../HoverCard';
import { opens } from './opens';

interface ElementLinkProps {
  element: ElementRef;
  /** Tells it from another element of the same name. `qualifiersOf` makes these. */
  qualifier?: string;
  /** Drawn in place of the name. */
  children?: ComponentChildren;
}

export function ElementLink({ element, qualifier, children }: ElementLinkProps) {
  return (
    <a
      class="reference element"
      data-layer={element.layer}
      data-element-id={element.id}
      {...showsCard({ card: element })}
      {...opens(() => ask('view.reveal', { ...here(), element: element.id }))}
    >
      {children ?? (element.name.trim() || element.id)}
      {qualifier && <span class="qualifier unselectable"> ({qualifier})</span>}
      {isCodeGone(element) && (
        <>
          <Icon name="circle-slash" />
          <span class="visually-hidden unselectable"> (Its code is gone.)</span>
        </>
      )}
    </a>
  );
}
