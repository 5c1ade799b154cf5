/** The messages between the diagram page and the extension host. */
import type { ElementRef, Staged } from './element';

export const DIAGRAM_MODES = ['impact', 'trace', 'path'] as const;
export const DIAGRAM_DIRECTIONS = ['up', 'down', 'both'] as const;

/** What to draw. */
export interface DiagramView {
  /** The element in the middle, or where a path starts. */
  id: string;
  mode: (typeof DIAGRAM_MODES)[number];
  /** Where a path ends. */
  to?: string;
  depth: number | 'all';
  /** `up` is what depends on the element or, in a trace, what links to it. */
  direction: (typeof DIAGRAM_DIRECTIONS)[number];
  /** As in the queries: `declared` leaves out the links written inside elements. */
  links?: 'all' | 'declared';
}

export interface DiagramNode extends ElementRef {
  description: string;
  /** Links from the middle: negative going up, positive going down. In a cycle an element is on both sides. */
  step: number;
}

/** A link between an element and one that is a step nearer the middle. */
export interface DiagramLink {
  /** The step of `outer`. */
  step: number;
  outer: string;
  inner: string;
  predicate: string;
  /** Whether the link is written from `inner` to `outer`. */
  outward: boolean;
  staged?: Staged;
}

export interface DiagramGraph {
  /** Nearest first, and within a step in the order of `layers`. Empty when the element is not in the model. */
  nodes: DiagramNode[];
  links: DiagramLink[];
  /** The layers of `nodes`, in the model's order. */
  layers: string[];
  /** How many more elements the walk would reach. */
  beyond: number;
  /** Whether elements or chains were left out because there are too many to draw. */
  capped: boolean;
}

export interface Diagram extends DiagramGraph {
  root: string;
  view: DiagramView;
}

export const EXPORT_FORMATS = ['svg', 'mermaid'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export type Action<Params> = { params: Params; result: null };

export interface DiagramProtocol {
  requests: {
    /** With a view, switches to it. Without, gives the one that the host holds. */
    'diagram.load': { params: { view?: DiagramView }; result: Diagram };
    'diagram.open': Action<{ id: string }>;
    'diagram.ask': Action<{ id: string }>;
    'diagram.export': Action<{ format: ExportFormat; text: string }>;
  };
  notifications: {
    /** The model or the host's view changed, so the page should load again. A command adds `takesFocus`. */
    'diagram.changed': { takesFocus?: boolean };
  };
}

/** A layer's name as a heading: `data-model` is "Data Model", and `api` is "API". */
export function layerTitle(layer: string): string {
  if (['api', 'ux', 'apm'].includes(layer)) return layer.toUpperCase();
  return layer.replaceAll('-', ' ').replace(/(?<=^| )./g, (letter) => letter.toUpperCase());
}
