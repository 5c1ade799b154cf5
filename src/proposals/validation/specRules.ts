/** Holds types and links against the spec. What the spec cannot judge is a warning, and never a problem. */
import { nearestNames } from '../../base/nearestNames';
import { clip, some } from '../../base/text';
import type { Spec, SpecType } from '../../model/spec/spec';
import type { DraftElement } from '../draft';

const MAX_LISTED = 30;

export interface Verdict {
  problem?: string;
  warning?: string;
}

export function judgeType(spec: Spec, layer: string, type: string): Verdict {
  if (spec.typeOf({ layer, type })) return {};
  const name = clip(type, 60);
  const types = spec.typesIn(layer).map((each) => each.type);
  if (!spec.hasSchemasFor(layer)) {
    // With no types at all, the statement of what was checked already says this of every one.
    if (spec.types.length === 0) return {};
    return {
      warning: `The type ${layer}.${name} is new to this model, and there is no schema to check it against.`,
    };
  }
  const elsewhere = spec.typesNamed(type).map((each) => each.layer);
  const nearest = nearestNames(type, types);
  const hints = [
    elsewhere.length > 0 ? `It is a type of ${elsewhere.join(' and ')}.` : '',
    nearest.length > 0 ? `Nearest: ${nearest.join(', ')}.` : '',
    `Use one of: ${some(types, MAX_LISTED)}.`,
  ];
  return { problem: `The ${layer} layer has no type "${name}". ${hints.filter(Boolean).join(' ')}` };
}

export function judgeLink(
  spec: Spec,
  source: DraftElement,
  predicate: string,
  target: DraftElement,
): Verdict {
  const from = spec.typeOf(source);
  const to = spec.typeOf(target);
  const triple = clip(`${source.layer}.${source.type} ${predicate} ${target.layer}.${target.type}`);
  const allowed = from && to ? predicatesBetween(spec, from, to) : [];
  if (allowed.includes(predicate) || spec.types.length === 0) return {};
  if (!spec.hasSchemasFor(source.layer)) {
    return { warning: `"${triple}" is new to this model, and there is no schema to check it against.` };
  }
  if (!from || !to)
    return { warning: `"${triple}" was not checked, because the spec lacks one of its types.` };
  return { problem: `The spec does not allow "${triple}". ${linkRemedy(spec, from, predicate, to)}` };
}

function linkRemedy(spec: Spec, from: SpecType, predicate: string, to: SpecType): string {
  const forwards = predicatesBetween(spec, from, to);
  const backwards = predicatesBetween(spec, to, from);
  const remedies = [];
  if (forwards.length > 0) remedies.push(`Between those types use: ${forwards.join(', ')}.`);
  if (backwards.length > 0 && from !== to) {
    remedies.push(`With source and target swapped use: ${backwards.join(', ')}.`);
  }
  if (remedies.length > 0) return remedies.join(' ');
  const targets = spec.linksFrom(from).filter((link) => link.predicate === predicate);
  const others = some(
    targets.map((link) => link.target),
    MAX_LISTED,
  );
  const next = others
    ? `"${predicate}" can lead to: ${others}.`
    : `The spec query lists the links of ${from.id}.`;
  return `It allows no link between those types in either direction. ${next}`;
}

function predicatesBetween(spec: Spec, from: SpecType, to: SpecType): string[] {
  return spec.linksBetween(from, to).map((link) => link.predicate);
}

/** Says how much of a proposal the spec lets DrBot check. */
export function checkedText(spec: Spec): string {
  if (spec.origin === 'model') {
    const basis = spec.types.length > 0 ? 'were only compared with what the model uses' : 'were not checked';
    return `Ids and sources were checked. There is no .dr/spec and no installed dr, so types, attributes and predicates ${basis}.`;
  }
  const place = spec.origin === 'project' ? 'in .dr/spec' : 'of the installed dr';
  const mismatch = spec.versionDiffers ? ` The model is of spec ${spec.modelVersion ?? ''}.` : '';
  const checked = `Ids, sources, types, attributes and links were checked, against spec ${spec.version ?? 'of unknown version'} ${place}.`;
  return [checked + mismatch, ...spec.problems].join(' ');
}
