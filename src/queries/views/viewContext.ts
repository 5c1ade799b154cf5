/** What a query's view is made with: names for ids, and groups that hold no more rows than were asked for. */
import type { ModelContext } from '../../analysis/modelContext';
import { groupBy } from '../../base/collections';
import { clip } from '../../base/text';
import { layerRank } from '../../model/layers';
import type { Model } from '../../model/model';
import { refOf, type Row } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
import type { ViewGroup, ViewItem, ViewLine, ViewPart } from '../../protocol/resultView';
import { code, marksOf, predicate } from './parts';

type GroupOptions = Pick<ViewGroup, 'layer' | 'isWarning' | 'isOpen' | 'facts'>;

const MAX_NAME_LENGTH = 120;
const POSSIBLE_ID = /([a-z][\w-]*\.[\w-]+\.[\w-]+(?:\.[\w-]+)*)/;

export class ViewContext<Input = unknown> {
  /** Where else an id is looked up, once the query's model lacks it. */
  private readonly otherModels: Model[];

  constructor(
    readonly context: ModelContext,
    readonly input: Input,
    readonly size: number,
  ) {
    this.otherModels = [context.model.base];
  }

  /** Lets the ids of another model, such as that of a past revision, be shown as names too. */
  addNamesOf(model: Model | undefined): void {
    if (model) this.otherModels.push(model);
  }

  element(element: ElementRef): ViewPart {
    const { sourceState } = element;
    const name = clip(element.name, MAX_NAME_LENGTH);
    const isAbsent = !this.context.model.resolve(element.id) && !this.context.model.base.resolve(element.id);
    return {
      element: { ...refOf(element), name, ...(sourceState && { sourceState }) },
      ...(isAbsent && { isAbsent }),
    };
  }

  /** An id that names no element stays as it is written. */
  name(id: string): ViewPart {
    const element = this.resolve(id);
    return element ? this.element(element) : code(id);
  }

  link(link: Pick<Row, 'source' | 'predicate' | 'target'>): ViewLine {
    return [this.name(link.source), ' ', predicate(link.predicate), ' ', this.name(link.target)];
  }

  /** Text in which each id of an element has become its name. */
  withNames(text: string): ViewLine {
    const pieces = clip(text, 1000).split(POSSIBLE_ID);
    return pieces.filter(Boolean).map((piece) => {
      const element = POSSIBLE_ID.test(piece) ? this.resolve(piece) : undefined;
      return element ? this.element(element) : piece;
    });
  }

  /** A row that is about one element. Empty lines among `details` are left out. */
  item(element: ElementRef, ...details: ViewLine[]): ViewItem {
    return {
      title: [this.element(element)],
      marks: marksOf(element),
      details: details.filter((line) => line.some((part) => part !== '')),
    };
  }

  /** Returns one group, or none where there is nothing to put in it. */
  group<Source>(
    title: string,
    sources: readonly Source[],
    toItem: (source: Source, index: number) => ViewItem,
    options: GroupOptions = {},
  ): ViewGroup[] {
    if (sources.length === 0) return [];
    return [{ title, ...options, items: sources.slice(0, this.size).map(toItem), total: sources.length }];
  }

  /** A group for each layer, top to bottom. */
  groupsByLayer<Source extends { layer: string }>(
    sources: readonly Source[],
    toItem: (source: Source) => ViewItem,
  ): ViewGroup[] {
    return [...groupBy(sources, ({ layer }) => layer)]
      .sort(([a], [b]) => layerRank(a) - layerRank(b))
      .flatMap(([layer, members]) => this.group(this.layerTitle(layer), members, toItem, { layer }));
  }

  layerTitle(layer: string): string {
    return clip(this.context.model.layers.find(({ id }) => id === layer)?.title ?? layer, 80);
  }

  private resolve(id: string): ElementRef | undefined {
    for (const model of [this.context.model, ...this.otherModels]) {
      const element = model.resolve(id);
      if (element) return element;
    }
    return undefined;
  }
}
