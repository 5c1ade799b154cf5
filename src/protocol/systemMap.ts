/** The messages between the system map's page and the extension host. */
import type { Action, ExportFormat } from './diagram';
import type { Staged } from './element';

export const MAP_OVERLAYS = ['none', 'drift', 'code', 'changeset', 'review', 'branch', 'highlight'] as const;

/** Elements that a command wants pointed out, such as those of a proposal. */
export interface MapHighlight {
  label: string;
  ids: string[];
  /** What would become of them, where that is known. */
  changes?: MapChange[];
}

export type MapChange =
  | { op: 'add' | 'update' | 'delete'; id: string; name?: string }
  | { op: 'link' | 'unlink'; source: string; predicate: string; target: string };

/** What the map shows over the model. */
export interface MapView {
  overlay: (typeof MAP_OVERLAYS)[number];
  /** The id of the changeset, for that overlay. */
  changeset?: string;
  /** It stays on offer while another overlay is shown. */
  highlight?: MapHighlight;
}

export interface MapElement {
  id: string;
  name: string;
  type: string;
  description: string;
  /** An overlay names it, but the model does not have it. */
  isAbsent?: true;
}

export interface MapLink {
  source: string;
  target: string;
  predicate: string;
  /** `code` is a link seen only in the code. */
  mark?: Staged | 'code';
  /** The mark is only proposed, so the model lacks an `added` link and still has a `deleted` one. */
  isProposed?: true;
}

export interface MapGraph {
  /** The layers that have elements, top to bottom. */
  layers: { id: string; elements: MapElement[] }[];
  /** Both ends of each are in `layers`. */
  links: MapLink[];
  /** How many links are left out because an end is not in the model. */
  undrawnLinks: number;
}

/** What an overlay says of one element. */
export interface MapMark {
  id: string;
  /** A word or two, which also read well after a count. */
  label: string;
  tone: Staged | 'warning' | 'strong' | 'weak';
}

export interface MapOverlay {
  marks: MapMark[];
  /** What the marks amount to, or why there can be none. Empty when there is nothing to say. */
  summary: string;
  /** The overlay could not be worked out, so that the lack of marks means nothing. */
  isUnavailable?: true;
}

export interface MapContent {
  name: string;
  graph: MapGraph;
  overlay: MapOverlay;
  /** Those that are active or staged. */
  changesets: { id: string; name: string }[];
}

export interface SystemMap extends MapContent {
  root: string;
  view: MapView;
}

export interface SystemMapProtocol {
  requests: {
    /** With a view, switches to it. Without, gives the one that the host holds. */
    'map.load': { params: { view?: MapView }; result: SystemMap };
    'map.impact': Action<{ id: string }>;
    'map.ask': Action<{ id: string }>;
    'map.export': Action<{ format: ExportFormat; text: string }>;
  };
  notifications: {
    /** The page should load again. A command adds `takesFocus`, and the page then starts from the layers. */
    'map.changed': { takesFocus?: boolean };
  };
}
