/** What predicates are called backwards, and which end of a link depends on the other. */
import type { Link } from '../types';

const REGULAR =
  `accesses aggregates applies authenticates authorizes connects constrains consumes covers delivers
  enforces evaluates exposes extends federates fulfills generates governs implements influence intercepts
  lazy-loads manages mandates measures migrates mitigates monitors optimizes owns performs protects provides
  realizes references renders replicates requires satisfies serves supports targets tests traces tracks triggers
  uses validates`.split(/\s+/);

const IRREGULAR = {
  'archives-to': 'archived-from',
  'assigned-to': 'assigns',
  'associated-with': 'associated-with',
  'binds-to': 'bound-by',
  'cascades-to': 'cascaded-from',
  composes: 'composed-of',
  'constrained-by': 'constrains',
  'delivers-value': 'delivered-by',
  'depends-on': 'dependency-of',
  'derives-from': 'derived-by',
  'enforces-requirement': 'enforced-by',
  'flows-to': 'flows-from',
  'fulfills-requirements': 'fulfilled-by',
  'governed-by': 'governs',
  'governed-by-principles': 'governs',
  'maps-to': 'mapped-from',
  'measures-outcome': 'measured-by',
  'navigates-to': 'navigated-from',
  precedes: 'follows',
  'references-table': 'table-referenced-by',
  'resolves-with': 'resolved-by',
  'scheduled-for': 'schedules',
  specializes: 'generalized-by',
  'supports-goals': 'supported-by',
};

/** With these the target depends on the source: a component depends on the database that serves it. */
export const TARGET_DEPENDS: ReadonlySet<string> = new Set([
  'serves',
  'realizes',
  'satisfies',
  'delivers',
  'supports',
]);

/** ArchiMate's names for two of those, which older models give as a row's `type`. */
const TARGET_DEPENDS_NOUN = /^(serving|reali[sz]ation)$/i;

const BUILT_IN_INVERSES: readonly (readonly [string, string])[] = [
  ...REGULAR.map((verb) => [verb, `${verb.replace(/e?s$|e$/, '')}ed-by`] as const),
  ...Object.entries(IRREGULAR),
];
const BUILT_IN_NAMES = new Set(BUILT_IN_INVERSES.flat());
const BY_LETTERS = new Map([...BUILT_IN_NAMES].map((name) => [lettersOf(name), name]));

/** `Depends On`, `dependsOn` and `DEPENDS_ON` are all `depends-on`. A predicate that DR does not have stays as written. */
export function canonicalPredicate(written: string): string {
  return BUILT_IN_NAMES.has(written) ? written : (BY_LETTERS.get(lettersOf(written)) ?? written);
}

function lettersOf(predicate: string): string {
  return predicate
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]|\.$/g, '');
}

export class Predicates {
  private readonly inverses: Map<string, string>;
  private readonly forwards = new Map<string, string>();
  private readonly inlineRules = new Map<string, boolean>();

  /** `installed` maps predicates to inverses, from the spec in `.dr/spec`. */
  constructor(installed: ReadonlyMap<string, string> = new Map()) {
    this.inverses = new Map([...BUILT_IN_INVERSES, ...installed]);
    for (const [predicate, inverse] of this.inverses) {
      if (!this.forwards.has(inverse)) this.forwards.set(inverse, predicate);
    }
  }

  /** The label for reading a link backwards, if the catalogue has one. Inline keys are understood. */
  inverse(predicate: string): string | undefined {
    const name = bareKey(predicate);
    return this.inverses.get(name) ?? this.forwards.get(name);
  }

  /** The dependency rule: true if the link's target depends on its source, false if the reverse. */
  targetDepends({ predicate, via }: Pick<Link, 'predicate' | 'via'>): boolean {
    if (via === 'declared') return TARGET_DEPENDS.has(predicate) || TARGET_DEPENDS_NOUN.test(predicate);
    const rule = this.inlineRules.get(predicate) ?? this.inlineRule(bareKey(predicate));
    this.inlineRules.set(predicate, rule);
    return rule;
  }

  private inlineRule(name: string): boolean {
    if (this.inverses.has(name)) return TARGET_DEPENDS.has(name);
    const forward = this.forwards.get(name);
    return forward === undefined ? name.endsWith('-by') : !TARGET_DEPENDS.has(forward);
  }
}

/** `x-realized-by`, `realizedBy` and `relationships.realized_by` are all `realized-by`. */
export function bareKey(key: string): string {
  return key
    .slice(key.lastIndexOf('.') + 1)
    .replace(/(?<=[a-z])(?=[A-Z])|_/g, '-')
    .toLowerCase()
    .replace(/^x-/, '');
}
