/** What a model may hold: the types of each layer, their attributes, and the links between them. */
import { groupBy, lazy } from '../../base/collections';
import { canonicalLayer } from '../layers';

/** `project`: the model's `.dr/spec`. `installed`: the copy inside an installed `dr`. `model`: what the model uses. */
export type SpecOrigin = 'project' | 'installed' | 'model';

export interface SpecAttribute {
  readonly name: string;
  readonly required: boolean;
  /** Such as `string` or `array of string`. */
  readonly type?: string;
  readonly description?: string;
  /** The only values allowed, for the attribute or for its items. */
  readonly enum?: readonly unknown[];
  /** Where there is no schema: some values that the model uses. Others may be valid. */
  readonly examples?: readonly unknown[];
}

export interface SpecType {
  /** `layer.type`, which is an element's `spec_node_id`. */
  readonly id: string;
  readonly layer: string;
  readonly type: string;
  /** Such as `ApplicationService`. */
  readonly title: string;
  readonly description: string;
  readonly attributes: readonly SpecAttribute[];
  /** JSON Schema draft 7 for an element's `attributes`. Undefined for a type that is known only from its use. */
  readonly attributeSchema: Readonly<Record<string, unknown>> | undefined;
}

/** The ends are ids of types. */
export interface SpecLink {
  readonly source: string;
  readonly predicate: string;
  readonly target: string;
  /** Such as `one-to-many`. Absent where any number of links is allowed. */
  readonly cardinality?: string;
}

/** One layer's types, and the links that start at them. */
export interface SpecLayer {
  readonly id: string;
  /** False if the types and links are only those in use, so that others may be valid too. */
  readonly hasSchemas: boolean;
  readonly types: readonly SpecType[];
  readonly links: readonly SpecLink[];
}

export interface SpecParts {
  readonly origin: SpecOrigin;
  /** Undefined when the origin is `model`. */
  readonly version: string | undefined;
  readonly modelVersion: string | undefined;
  readonly layers: readonly SpecLayer[];
  /** A sentence for each spec file that could not be used. */
  readonly problems: readonly string[];
}

export class Spec {
  readonly origin: SpecOrigin;
  readonly version: string | undefined;
  readonly modelVersion: string | undefined;
  readonly layers: readonly SpecLayer[];
  readonly problems: readonly string[];
  readonly types: readonly SpecType[];
  readonly links: readonly SpecLink[];

  private readonly typesByName = lazy(() => groupBy(this.types, ({ type }) => foldType(type)));
  private readonly linksBySource = lazy(() => groupBy(this.links, ({ source }) => source));

  constructor(parts: SpecParts) {
    this.origin = parts.origin;
    this.version = parts.version;
    this.modelVersion = parts.modelVersion;
    this.layers = parts.layers;
    this.problems = parts.problems;
    this.types = parts.layers.flatMap((layer) => layer.types);
    this.links = parts.layers.flatMap((layer) => layer.links);
  }

  /** True if both versions are known and are not the same. */
  get versionDiffers(): boolean {
    return (
      this.version !== undefined && this.modelVersion !== undefined && this.version !== this.modelVersion
    );
  }

  /** Whether a type, attribute or outgoing link that is not listed for this layer is thereby invalid. */
  hasSchemasFor(layer: string): boolean {
    return this.layer(layer)?.hasSchemas ?? false;
  }

  typesIn(layer: string): readonly SpecType[] {
    return this.layer(layer)?.types ?? [];
  }

  /** Takes an element, or any layer and type. The type may be in any case, with or without separators. */
  typeOf({ layer, type }: { layer: string; type: string }): SpecType | undefined {
    const wanted = canonicalLayer(layer);
    return this.typesNamed(type).find((each) => each.layer === wanted);
  }

  /** The types with this name. A few names are in several layers. */
  typesNamed(type: string): readonly SpecType[] {
    return this.typesByName().get(foldType(type)) ?? [];
  }

  linksFrom(source: SpecType): readonly SpecLink[] {
    return this.linksBySource().get(source.id) ?? [];
  }

  /** In that direction only. */
  linksBetween(source: SpecType, target: SpecType): SpecLink[] {
    return this.linksFrom(source).filter((link) => link.target === target.id);
  }

  private layer(spelling: string): SpecLayer | undefined {
    const wanted = canonicalLayer(spelling);
    return this.layers.find(({ id }) => id === wanted);
  }
}

/** The form in which two spellings of one type are equal. */
export function foldType(type: string): string {
  return type.toLowerCase().replace(/[\s_-]/g, '');
}
