/** Holds new links against the spec's cardinalities. Like `dr`, it counts an end's links by predicate, whatever their types. */
import type { Spec } from '../../model/spec/spec';
import type { ProposalProblem } from '../../protocol/proposal';
import { endsOf, linkKey, type Draft, type LinkEnds } from '../draft';

const ENDS = ['source', 'target'] as const;
type End = (typeof ENDS)[number];

/** Returns a problem for each new link that would share an end with another, where either must be the only one there. */
export function cardinalityProblems(spec: Spec, draft: Draft): ProposalProblem[] {
  const cardinalityOf = (link: LinkEnds) => {
    const [from, to] = ENDS.map((end) => draft.withId(link[end])).map((each) => each && spec.typeOf(each));
    const rules = from && to ? spec.linksBetween(from, to) : [];
    return rules.find(({ predicate }) => predicate === link.predicate)?.cardinality ?? 'many-to-many';
  };
  const limits = (link: LinkEnds, end: End) =>
    end === 'target' ? cardinalityOf(link).startsWith('one') : cardinalityOf(link).endsWith('one');
  const firstModelled = (link: LinkEnds, end: End) => {
    const kept = draft.model
      .linksOf(link[end])
      .filter((each) => each[end] === link[end] && each.predicate === link.predicate)
      .filter((each) => each.via === 'declared' && !draft.removedLinks.has(linkKey(each)));
    return kept.find((each) => limits(each, end)) ?? kept[0];
  };

  /** For each end and predicate, the link that a new one would meet there. */
  const rivals = new Map<string, LinkEnds>();
  const problems = new Map<number, string>();
  for (const added of draft.addedLinks.values()) {
    const link = endsOf(added);
    for (const end of ENDS) {
      const key = [end, link[end], link.predicate].join('\n');
      const rival = rivals.get(key) ?? firstModelled(link, end);
      rivals.set(key, rival ?? link);
      const limited = rival && [link, rival].find((each) => limits(each, end));
      if (!limited) continue;
      const cardinality = `${cardinalityOf(limited)} in the spec`;
      const existing = `there is already ${rival.source} ${rival.predicate} ${rival.target}`;
      const cause =
        limited === link
          ? `This link is ${cardinality}, and ${existing}`
          : `At its ${end} ${existing}, which is ${cardinality}`;
      problems.set(added.addedBy, `${cause}. Unlink that, or leave this out.`);
    }
  }
  return [...problems].map(([operation, message]) => ({ operation, message }));
}
