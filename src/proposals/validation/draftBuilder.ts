/**
 * Makes each operation on a draft, and collects what is wrong with it. A faulty operation still takes effect where it
 * can, so that the operations which name its element are not blamed too.
 */
import { append, lazy } from '../../base/collections';
import { clip, some } from '../../base/text';
import { canonicalPredicate } from '../../model/graph/predicates';
import { canonicalLayer, isBuiltInLayer } from '../../model/layers';
import { foldType, type Spec } from '../../model/spec/spec';
import type { Link } from '../../model/types';
import type {
  AddOperation,
  DeleteOperation,
  LinkOperation,
  Operation,
  ProposalProblem,
  ProposedChange,
  SourceInput,
  UpdateOperation,
} from '../../protocol/proposal';
import { describeAdd, describeDelete, describeLink, describeUpdate, type Description } from '../describe';
import { endsOf, isLiving, linkKey, resolvedLinkKey, type Draft, type DraftElement } from '../draft';
import { newEntry, updatedEntry } from '../entryData';
import { withoutInlineLinks, type InlineLinkTest } from '../inlineLinks';
import { elementId } from '../naming';
import { isSameAsWritten } from '../text/sameValue';
import { invalidAttributes } from './attributeRules';
import { findElement, nearestText, sharedIdWarning } from './findElement';
import { plainSource, type NewSource } from './sourceRules';
import { judgeLink, judgeType, type Verdict } from './specRules';

const MAX_SUGGESTIONS = 50;
const SLUG = /^[a-z0-9]+(-[a-z0-9]+)*$/;
const PREDICATE = /^[a-z][a-z0-9_-]*$/;

export class DraftBuilder {
  readonly problems: ProposalProblem[] = [];
  /** Each warning, with the operations that give it. */
  readonly warnings = new Map<string, number[]>();
  readonly changes: ProposedChange[] = [];
  /** The last operation that changed each element's entry. */
  readonly editedBy = new Map<DraftElement, number>();
  readonly newSources: NewSource[] = [];
  private readonly danglingEnds = lazy(() => {
    const links = this.draft.model.links.filter((link) => link.dangling);
    return new Set(links.flatMap(({ source, target }) => [source, target]));
  });
  private index = 0;
  private needs: number[] = [];
  private suggestions = 0;

  constructor(
    private readonly draft: Draft,
    private readonly spec: Spec,
    private readonly now: string,
  ) {}

  make(operation: Operation, index: number): void {
    this.index = index;
    this.needs = [];
    const description = this.dispatch(operation);
    if (!description) return;
    const needs = [...new Set(this.needs)].filter((other) => other !== index);
    const { op, reason } = operation;
    this.changes.push({ operation: index, op, ...description, needs, ...(reason && { reason }) });
  }

  private dispatch(operation: Operation): Description | undefined {
    switch (operation.op) {
      case 'add':
        return this.add(operation);
      case 'update':
        return this.update(operation);
      case 'delete':
        return this.delete(operation);
      case 'link':
        return this.link(operation);
      case 'unlink':
        return this.unlink(operation);
    }
  }

  private add(operation: AddOperation): Description | undefined {
    const layer = canonicalLayer(operation.layer);
    const type = this.spec.typeOf({ layer, type: operation.type })?.type ?? foldType(operation.type);
    const id = operation.id ?? elementId(layer, type, operation.name);
    if (this.checkLayer(layer)) this.record(judgeType(this.spec, layer, type));
    if (!/^[a-z][a-z0-9]*$/.test(type))
      this.report(`"${clip(type, 60)}" is no type. Use letters and digits only.`);
    this.checkId(id, `${layer}.${type}.`, operation);

    const holder = this.draft.withId(id);
    if (holder && isLiving(holder)) {
      const where = holder.addedBy === undefined ? 'The model' : `Operation ${holder.addedBy + 1}`;
      this.report(
        `${where} already has the id ${clip(id)} ("${clip(holder.name, 80)}"). Update that element, or give this one another name or "id".`,
      );
      return undefined;
    }
    if (holder?.deletedBy !== undefined) this.needs.push(holder.deletedBy);
    const { name } = operation;
    const data = newEntry(id, layer, type, name, this.now);
    const element: DraftElement = { id, layer, type, name, data, original: undefined, addedBy: this.index };
    this.draft.add(element);
    return describeAdd(element, this.edit(element, operation));
  }

  private update(operation: UpdateOperation): Description | undefined {
    const element = this.find(operation.id);
    if (!element) return undefined;
    const before = { ...element };
    const made = this.edit(element, operation);
    if (isSameAsWritten(before.data, element.data)) {
      this.warn(`An update of ${element.id} is left out, as it already has those values.`);
      return undefined;
    }
    if (operation.name !== undefined) this.draft.rename(element, operation.name, this.index);
    return describeUpdate(before, made);
  }

  private delete(operation: DeleteOperation): Description | undefined {
    const element = this.find(operation.id);
    if (!element) return undefined;
    const { model, addedLinks, removedLinks } = this.draft;
    // Links name an id, so they stay for as long as another element has it.
    const isIdKept = this.draft.sharingId(element).some((other) => other !== element && isLiving(other));
    if (isIdKept) {
      element.deletedBy = this.index;
      return describeDelete(element, [], model);
    }
    const links = element.original ? model.linksOf(element.id) : [];
    const remaining = links.filter((link) => !removedLinks.has(linkKey(link)));
    element.deletedBy = this.index;
    for (const link of remaining) removedLinks.set(linkKey(link), this.index);
    for (const [key, link] of addedLinks) {
      if (link.source === element || link.target === element) addedLinks.delete(key);
    }
    for (const { source } of links.filter((link) => link.target === element.id)) {
      this.removeInlineLinks(source, (_, value) => model.resolve(value)?.id === element.id);
    }
    return describeDelete(element, remaining, model);
  }

  private link(operation: LinkOperation): Description | undefined {
    const source = this.find(operation.source);
    const target = this.find(operation.target);
    if (!source || !target) return undefined;
    const predicate = predicateOf(operation);
    if (PREDICATE.test(predicate)) this.record(judgeLink(this.spec, source, predicate, target));
    else this.report(`"${clip(predicate, 60)}" is no predicate. Use a verb such as uses or depends-on.`);
    if (source === target) this.report(`${source.id} cannot link to itself. Name another target.`);

    const link = { source, predicate, target, addedBy: this.index };
    const key = linkKey(endsOf(link));
    const removedBy = this.draft.removedLinks.get(key);
    const isModelled = this.draft.model
      .outgoing(source.id)
      .some((each) => linkKey(each) === key && !each.dangling);
    if (this.draft.addedLinks.has(key) || (isModelled && removedBy === undefined)) {
      this.report(`${source.id} ${predicate} ${target.id} is there already. Leave the operation out.`);
      return undefined;
    }
    if (removedBy !== undefined) this.needs.push(removedBy);
    this.draft.addedLinks.set(key, link);
    return describeLink('Link', source, predicate, target);
  }

  private unlink(operation: LinkOperation): Description | undefined {
    const { model, addedLinks, removedLinks } = this.draft;
    const source = this.findEnd(operation.source);
    const target = this.findEnd(operation.target);
    if (!source || !target) return undefined;
    const around = model.resolve(source.id) ? model.linksOf(source.id) : model.links;
    const keyWith = (name: string) => linkKey({ source: source.id, predicate: name, target: target.id });
    // An inline link's predicate is its key, which keeps its own spelling.
    const isAsWritten = around.some((link) => linkKey(link) === keyWith(operation.predicate));
    const predicate = isAsWritten ? operation.predicate : predicateOf(operation);
    const key = keyWith(predicate);
    const added = addedLinks.get(key);
    if (added) {
      addedLinks.delete(key);
      this.needs.push(added.addedBy);
      return describeLink('Unlink', source, predicate, target);
    }
    const isModelled = around.some((link) => linkKey(link) === key);
    if (!isModelled || removedLinks.has(key)) {
      const ends = [source.id, target.id];
      const others = around
        .filter(
          (link) =>
            ends.includes(link.source) && ends.includes(link.target) && !removedLinks.has(linkKey(link)),
        )
        .map((link) => `${link.source} ${link.predicate} ${link.target}`);
      const remedy =
        others.length > 0 ? `Between them there is: ${some(others, 5)}.` : 'Leave the operation out.';
      this.report(`There is no link ${source.id} ${clip(predicate, 60)} ${target.id}. ${remedy}`);
      return undefined;
    }
    removedLinks.set(key, this.index);
    const isRemoved: InlineLinkTest = (name, value) =>
      resolvedLinkKey(model, { source: source.id, predicate: name, target: value }) === key;
    const inline = around.find((link) => link.via === 'inline' && linkKey(link) === key);
    if (inline) this.checkRemovable(inline, isRemoved);
    this.removeInlineLinks(source.id, isRemoved);
    return describeLink('Unlink', source, predicate, target);
  }

  private checkRemovable({ source, file, line }: Link, isRemoved: InlineLinkTest): void {
    const data = this.draft.model.resolve(source)?.data ?? {};
    if (!isSameAsWritten(withoutInlineLinks(data, isRemoved), data)) return;
    this.report(`The link at ${file}:${line} is not written as a plain id. Remove it by hand.`);
  }

  /** Returns the operation as it was made, with its new sources spelt plainly. */
  private edit<Edit extends AddOperation | UpdateOperation>(element: DraftElement, given: Edit): Edit {
    const sources = given.sources?.map((source) => this.takeSource(element, source));
    const operation = { ...given, sources };
    const type = this.spec.typeOf(element);
    if (type && operation.attributes) {
      for (const message of invalidAttributes(type, operation.attributes)) this.report(message);
    }
    if (/\p{Cc}/u.test(operation.name ?? ''))
      this.report('A name must be one line of plain text. Remove the rest.');
    element.data = updatedEntry(element.data, operation);
    element.sources = operation.sources ?? element.sources;
    this.editedBy.set(element, this.index);
    return operation;
  }

  /** A source that the element already has keeps its spelling, and is not judged. */
  private takeSource({ original }: DraftElement, given: SourceInput): SourceInput {
    const isKnown = (source: SourceInput) =>
      original?.sources.some(({ file, symbol }) => file === source.file && symbol === source.symbol);
    if (isKnown(given)) return given;
    const source = plainSource(given);
    if (!isKnown(source)) this.newSources.push({ ...source, operation: this.index });
    return source;
  }

  private removeInlineLinks(ownerId: string, isRemoved: InlineLinkTest): void {
    const original = this.draft.model.resolve(ownerId);
    if (!original) return;
    const owner = this.draft.of(original);
    const data = withoutInlineLinks(owner.data, isRemoved);
    if (isSameAsWritten(data, owner.data)) return;
    owner.data = data;
    this.editedBy.set(owner, this.index);
  }

  /** An end of a link to remove. It may be the text of a dangling end, which names no element. */
  private findEnd(text: string): Pick<DraftElement, 'id' | 'name' | 'layer'> | undefined {
    const isDangling = !this.draft.withId(text) && this.danglingEnds().has(text);
    return isDangling ? { id: text, name: text, layer: '' } : this.find(text);
  }

  private find(text: string): DraftElement | undefined {
    const finding = findElement(this.draft, text);
    if ('problem' in finding) {
      const maySuggest = finding.isUnknown && this.suggestions < MAX_SUGGESTIONS;
      if (maySuggest) this.suggestions += 1;
      this.report(maySuggest ? `${finding.problem} ${nearestText(this.draft, text)}` : finding.problem);
      return undefined;
    }
    const { element } = finding;
    const warning = sharedIdWarning(this.draft, element);
    if (warning !== undefined) this.warn(warning);
    const isByNewName = !this.draft.withId(text) && this.draft.model.named(text).length === 0;
    if (element.addedBy !== undefined) this.needs.push(element.addedBy);
    if (element.namedBy !== undefined && isByNewName) this.needs.push(element.namedBy);
    return element;
  }

  private checkLayer(layer: string): boolean {
    const { layers, disabledLayers, elements } = this.draft.model;
    const known = layers.map(({ id }) => id);
    if (disabledLayers.includes(layer)) {
      this.report(
        `The ${layer} layer has "enabled: false" in the manifest, so it is not read. Enable it first.`,
      );
    } else if (!known.includes(layer) && !(elements.length === 0 && isBuiltInLayer(layer))) {
      this.report(`This model has no layer "${clip(layer, 60)}". Use one of: ${known.join(', ')}.`);
    } else {
      return true;
    }
    return false;
  }

  private checkId(id: string, prefix: string, operation: AddOperation): void {
    if (id.startsWith(prefix) && SLUG.test(id.slice(prefix.length))) return;
    const cause =
      operation.id === undefined
        ? `The name "${clip(operation.name, 80)}" has no ASCII letter or digit to make an id from.`
        : `"${clip(id)}" is no id for this layer and type.`;
    this.report(`${cause} Give an "id" of the form ${clip(prefix)}lower-case-words.`);
  }

  private record({ problem, warning }: Verdict): void {
    if (problem !== undefined) this.report(problem);
    if (warning !== undefined) this.warn(warning);
  }

  private warn(message: string): void {
    append(this.warnings, message, this.index);
  }

  private report(message: string): void {
    this.problems.push({ operation: this.index, message });
  }
}

/** `Depends On` and `dependsOn` are both `depends-on`. */
function predicateOf({ predicate }: LinkOperation): string {
  return canonicalPredicate(predicate).toLowerCase().replace(/\s+/g, '-');
}
