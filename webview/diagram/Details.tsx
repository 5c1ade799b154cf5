/** The strip under the picture: the item under the pointer or the focus, and what the picture leaves out. */
import { layerTitle, type Diagram, type DiagramNode } from '../../src/protocol/diagram';
import { SOURCE_STATE_LABELS } from '../../src/protocol/element';
import { Icon, IconButton } from '../shared/controls';
import type { Group } from './columns';
import { activeItem, ask, changeView, recentre } from './state';

export function Details({ diagram }: { diagram: Diagram }) {
  const item = activeItem.value;
  return (
    <footer>
      <div class="about">
        {item?.kind === 'group' && <AboutGroup group={item.group} />}
        {item && item.kind !== 'group' && <AboutElement node={item.node} />}
      </div>
      <div class="status">
        <span role="status">
          <Reach diagram={diagram} />
        </span>
        <span id="keys" class="muted">
          Arrows move · Enter opens · C centres · A asks · + − 0 zoom
        </span>
      </div>
    </footer>
  );
}

function AboutElement({ node }: { node: DiagramNode }) {
  return (
    <>
      <p>
        <strong data-layer={node.layer}>{node.name}</strong>{' '}
        {node.sourceState && <span class="source-state">· {SOURCE_STATE_LABELS[node.sourceState]} </span>}
        <code class="muted">{node.id}</code>
      </p>
      <span class="actions">
        {node.step !== 0 && <IconButton icon="target" label="Centre" onClick={() => recentre(node.id)} />}
        <IconButton icon="comment" label="Ask DrBot" onClick={() => ask(node.id)} />
      </span>
      <p title={node.description}>{node.description || <span class="muted">No description.</span>}</p>
    </>
  );
}

function AboutGroup({ group: { layer, rows, folded } }: { group: Group }) {
  return (
    <>
      <p>
        <strong data-layer={layer}>{layerTitle(layer)}</strong>{' '}
        <span class="muted">Click to {folded ? 'open' : 'fold'}</span>
      </p>
      <span />
      <p>{rows.map((row) => row.node.name).join(', ')}</p>
    </>
  );
}

function Reach({ diagram: { nodes, beyond, capped, view } }: { diagram: Diagram }) {
  const { mode, depth, direction } = view;
  const count = new Set(nodes.map((node) => node.id)).size - 1;
  if (count === 0) {
    const which =
      mode === 'path'
        ? `from here to ${view.to ?? ''}`
        : direction === 'both'
          ? 'for this element'
          : 'in this direction';
    return (
      <>
        <Icon name="info" /> No links are modelled {which}. The system itself may still have some.
      </>
    );
  }
  if (mode === 'path')
    return (
      <>{`${capped ? 'Some' : 'All'} of the shortest chains. Links in each: ${nodes.at(-1)?.step ?? 0}.`}</>
    );
  const shown = `${count} linked ${count === 1 ? 'element' : 'elements'}`;
  if (beyond === 0) return <>{shown}, and none beyond.</>;
  if (capped || depth === 'all') return <>{`The nearest ${shown}. ${beyond} more are too many to draw.`}</>;
  return (
    <>
      {shown}, and {beyond} more beyond.{' '}
      <button class="link" onClick={() => changeView({ depth: depth + 1 })}>
        Go one step further
      </button>
    </>
  );
}
