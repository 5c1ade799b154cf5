/** The strip under the map: the node under the pointer or the focus, and what the picture leaves out. */
import { groupBy } from '../../../src/base/collections';
import { some } from '../../../src/base/text';
import type { MapGraph } from '../../../src/protocol/systemMap';
import { IconButton } from '../../shared/controls';
import type { PlacedElement } from './atlas';
import type { MapLayout, PlacedNode } from './mapLayout';
import { badgeOf } from './marks';
import { linkLabel } from './scene';
import { activate, activeNode, ask, atlas, marks } from './state';
import { layoutSummary } from './summary';

const MAX_LISTED = 20;

export function MapDetails({ layout, graph }: { layout: MapLayout; graph: MapGraph }) {
  return (
    <footer>
      <About layout={layout} />
      <div class="status">
        <span role="status">{layoutSummary(layout, graph)}</span>
        <span id="keys" class="muted">
          Arrows move · Enter opens · Backspace goes up · / finds · + − 0 zoom
        </span>
      </div>
    </footer>
  );
}

function About({ layout }: { layout: MapLayout }) {
  const node = activeNode.value;
  if (!node) return null;
  const element = node.kind === 'element' ? node.element : undefined;
  const badge = badgeOf(node, marks.value);
  const contents = element ? element.description || 'No description.' : contentsText(node);
  const links = element ? elementLinksText(element) : groupLinksText(layout, node);
  return (
    <div class="about">
      <p>
        <strong data-layer={node.layer}>{node.title}</strong> {badge && <b>· {badge.label} </b>}
        <span class="muted">· </span>
        {element ? <code class="muted">{element.id}</code> : <span class="muted">{node.note}</span>}
      </p>
      <span class="actions">
        {element && !element.isAbsent && (
          <>
            <IconButton icon="target" label="Show impact" onClick={() => activate(node)} />
            <IconButton icon="comment" label="Ask DrBot" onClick={() => ask(element.id)} />
          </>
        )}
      </span>
      <p class="wide" title={contents}>
        {element?.isAbsent ? 'It is not in the model, so it has no impact to show.' : contents}
      </p>
      <p class="muted" title={links}>
        {links || 'No links are modelled.'}
      </p>
    </div>
  );
}

function contentsText({ kind, members }: PlacedNode): string {
  if (kind !== 'layer')
    return some(
      members.map(({ name }) => name),
      MAX_LISTED,
    );
  const types = [...groupBy(members, ({ type }) => type)].sort(([, a], [, b]) => b.length - a.length);
  return some(
    types.map(([type, same]) => `${type} (${same.length})`),
    MAX_LISTED,
  );
}

function elementLinksText({ id }: PlacedElement): string {
  const nameOf = (end: string) => atlas.value?.elements.get(end)?.name ?? end;
  const links = (atlas.value?.linksOf.get(id) ?? []).map((link) =>
    link.source === id
      ? `${linkLabel(link)} ${nameOf(link.target)}`
      : `${nameOf(link.source)} ${linkLabel(link)} it`,
  );
  return some(links, MAX_LISTED, ' · ');
}

function groupLinksText({ scene, nodes }: MapLayout, { key }: PlacedNode): string {
  const titles = new Map(nodes.map((node) => [node.key, node.title]));
  const heaviestFirst = scene.edges.toSorted((a, b) => b.weight - a.weight);
  const side = (heading: string, near: 'from' | 'to', far: 'from' | 'to') => {
    const ends = heaviestFirst
      .filter((edge) => edge[near] === key)
      .map((edge) => `${titles.get(edge[far]) ?? ''} (${edge.label})`);
    return ends.length > 0 ? [`${heading} ${some(ends, MAX_LISTED)}`] : [];
  };
  return (
    [...side('To', 'from', 'to'), ...side('From', 'to', 'from')].join(' · ') || 'No links lead out or in.'
  );
}
