/** The one card that describes whichever element is under the pointer or has the focus. */
import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { layerTitle } from '../../src/protocol/diagram';
import { SOURCE_STATE_SENTENCES, type ElementCard, type ElementRef } from '../../src/protocol/element';

interface Hover {
  owner: Element;
  /** Where the owner is. */
  anchor: DOMRect;
  card?: ElementRef | ElementCard;
  /** Why the reference is in doubt. The card is then the nearest element. */
  doubt?: string;
}

const hover = signal<Hover | undefined>(undefined);
const GAP = 4;

/** The handlers that make an element show a card. */
export function showsCard(content: Omit<Hover, 'owner' | 'anchor'>) {
  const show = ({ currentTarget }: { currentTarget: Element }) => {
    hover.value = { ...content, owner: currentTarget, anchor: currentTarget.getBoundingClientRect() };
  };
  return {
    onMouseEnter: show,
    onFocus: show,
    onMouseLeave: hide,
    onBlur: hide,
    'aria-describedby': 'hover-card',
  };
}

function hide() {
  hover.value = undefined;
}

/** An owner that is removed, folded away or scrolled off gets no `mouseleave` or `blur`. */
function followOwner() {
  const shown = hover.peek();
  if (!shown) return;
  const anchor = shown.owner.getBoundingClientRect();
  const isInView = shown.owner.checkVisibility() && anchor.bottom > 0 && anchor.top < innerHeight;
  if (!isInView) hide();
  else if (anchor.top !== shown.anchor.top || anchor.left !== shown.anchor.left)
    hover.value = { ...shown, anchor };
}

export function HoverCard() {
  useEffect(() => {
    addEventListener('keydown', ({ key }) => key !== 'Tab' && key !== 'Shift' && hide());
    addEventListener('wheel', hide, { passive: true });
    addEventListener('click', hide);
    addEventListener('scroll', followOwner, { capture: true, passive: true });
    addEventListener('resize', followOwner);
    new MutationObserver(followOwner).observe(document.body, { childList: true, subtree: true });
  }, []);
  if (!hover.value) return <div id="hover-card" hidden />;
  const { anchor, card, doubt } = hover.value;
  const style = {
    left: `clamp(8px, ${anchor.left}px, 100vw - min(320px, 100vw - 16px) - 8px)`,
    ...(anchor.top > innerHeight / 2
      ? { bottom: `${innerHeight - anchor.top + GAP}px` }
      : { top: `${anchor.bottom + GAP}px` }),
  };
  return (
    <div id="hover-card" role="tooltip" style={style} data-layer={card?.layer}>
      {doubt && <p class="doubt">{doubt}</p>}
      {card && (
        <>
          <strong>{card.name}</strong>
          {!doubt && <p class="muted card-id">{card.id}</p>}
          <p class="muted">
            <span class="dot" /> {layerTitle(card.layer)} · {card.type}
            {card.staged && ` · ${card.staged} in the changeset`}
          </p>
          {card.sourceState && <p class="doubt">{SOURCE_STATE_SENTENCES[card.sourceState]}</p>}
          {'description' in card && <Details card={card} />}
        </>
      )}
    </div>
  );
}

function Details({ card }: { card: ElementCard }) {
  return (
    <>
      {card.description && <p class="clamp">{card.description}</p>}
      <p class="muted">
        {card.incoming + card.outgoing === 0
          ? 'No links are modelled'
          : `Links: ${card.incoming} in, ${card.outgoing} out`}
      </p>
    </>
  );
}
