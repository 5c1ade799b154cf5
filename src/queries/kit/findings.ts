/** What `check` and the Problems panel report. */
import { surveySources, type LostSource, type SourceSurvey } from '../../analysis/lostSources';
import { lostSourceText } from '../../analysis/lostSourceText';
import type { ModelContext } from '../../analysis/modelContext';
import type { SourceReference } from '../../analysis/sourceStates';
import { canonicalLayer } from '../../model/layers';
import type { Model } from '../../model/model';
import { refOf, writtenIn, type Place, type ProblemKind } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
import type { Commit } from '../../workspace/git/git';
import { linkText } from '../render/modelText';
import { ruleFindings, type RuleResults } from '../rules/ruleFindings';

export type FindingKind = ProblemKind | 'dangling-link' | 'missing-source' | 'missing-symbol' | 'rule';

/** What is known of where a lost source went. */
export interface SourceLeads {
  removedBy?: Commit;
  /** Where git, or a unique name, shows the path to be now. */
  movedTo?: string;
  /** The real path or symbol that is most like the missing one. */
  nearest?: string;
  /** The one other file that defines the symbol. */
  definedIn?: string;
}

/** The place is in the model. Where a finding is about an element, it has that element's id, name and layer. */
export interface Finding extends Place, Partial<ElementRef>, SourceLeads {
  kind: FindingKind;
  message: string;
  /** The text that is at fault: the missing path or symbol, or the end that dangles. */
  subject?: string;
  /** The source reference that is lost. */
  source?: SourceReference;
  /** The file of the rule that gave it. The place of such a finding may be in the code. */
  rule?: string;
}

/** With `layer`, only the sources of that layer's elements are looked at. */
export async function allFindings(
  context: ModelContext,
  layer?: string,
): Promise<{ all: Finding[]; survey: SourceSurvey; rules: Omit<RuleResults, 'findings'> }> {
  const { model } = context;
  const { unavailable } = context.sources;
  const survey = await surveySources(context, layer === undefined ? model.elements : model.inLayer(layer));
  const { findings: ofRules, ...rules } = await ruleFindings(context);
  const findings: Finding[] = [
    ...model.problems,
    ...(unavailable ? [unavailable] : []),
    ...danglingLinks(model),
    ...survey.lost.map(lostSourceFinding),
    ...ofRules,
  ];
  const all = layer === undefined ? findings : findings.filter((finding) => isInLayer(model, finding, layer));
  return { all, survey, rules };
}

export function leadsOf({ status, move, removedBy, definedIn }: LostSource): SourceLeads {
  const hasMoved = move?.evidence === 'git' || move?.evidence === 'name';
  const nearest = hasMoved ? undefined : (move?.to ?? status.nearest?.name);
  return {
    ...(removedBy && { removedBy }),
    ...(hasMoved && { movedTo: move.to }),
    ...(nearest !== undefined && { nearest }),
    ...(definedIn && { definedIn: definedIn.file }),
  };
}

/** A finding without an element has the layer of its file. A file that belongs to no layer may hide a part of any. */
function isInLayer(model: Model, finding: Finding, layer: string): boolean {
  if (finding.layer !== undefined) return finding.layer === layer;
  const owner = model.definedIn(finding.file)[0]?.layer ?? /(?:^|\/)\d+_([^/]+)\//.exec(finding.file)?.[1];
  return owner === undefined
    ? finding.kind === 'unreadable' || finding.file === finding.rule
    : canonicalLayer(owner) === layer;
}

function lostSourceFinding(lost: LostSource): Finding {
  const { element, source, status } = lost;
  const { file, symbol, line } = source;
  const isFileGone = status.state === 'file-gone';
  return {
    kind: isFileGone ? 'missing-source' : 'missing-symbol',
    file: writtenIn(element),
    line,
    message: `${element.id} ${lostSourceText(lost)}`,
    subject: isFileGone ? file : symbol,
    source: { file, ...(symbol !== undefined && { symbol }) },
    ...refOf(element),
    ...leadsOf(lost),
  };
}

function danglingLinks(model: Model): Finding[] {
  const removed = new Set(model.removed.flatMap(({ id, uuid }) => [id, uuid]));
  return model.links
    .filter((link) => link.dangling)
    .map((link) => {
      const subject = link.dangling === 'target' ? link.target : link.source;
      const known = model.resolve(link.source) ?? model.resolve(link.target);
      const fault = removed.has(subject) ? 'is deleted by the active changeset' : 'is not an element';
      const cause =
        link.dangling === 'both' ? 'neither end is an element' : `the ${link.dangling ?? ''} ${fault}`;
      const message = `${linkText({ ...link, dangling: undefined })}: ${cause}.`;
      return {
        kind: 'dangling-link',
        file: link.file,
        line: link.line,
        message,
        subject,
        ...(known && refOf(known)),
      };
    });
}
