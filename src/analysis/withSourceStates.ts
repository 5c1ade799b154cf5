/** Marks every element that a result names with the state of its source, so that no query or lookup has to. */
import { memoize } from '../base/collections';
import type { Model } from '../model/model';
import type { Element } from '../model/types';
import type { ModelContext } from './modelContext';
import { elementSourceStates, sourcesOf } from './sourceStates';

/** Sets `sourceState` on each object that has an element's `id`, `name` and `layer`. `result` is not changed. */
export async function withSourceStates<Result>(context: ModelContext, result: Result): Promise<Result> {
  if (context.commit !== undefined) return result;
  const named = new Map<object, Element>();
  collectElements(context.model, result, named, new Set());
  if (named.size === 0) return result;
  const states = await elementSourceStates(context, new Set(named.values()));
  if (states.size === 0) return result;

  const copyList = memoize((list: readonly unknown[]): unknown[] => list.map(copy));
  const copy = (value: unknown): unknown => {
    if (Array.isArray(value)) return copyList(value);
    if (!isPlainObject(value)) return value;
    const element = named.get(value);
    const sourceState = element && states.get(element);
    const members = Object.entries(value).map(([key, member]) => [
      key,
      holdsUserData(key) ? member : copy(member),
    ]);
    return { ...Object.fromEntries(members), ...(sourceState && { sourceState }) };
  };
  return copy(result) as Result;
}

/** Many items may share one long list, so `visited` keeps it from being walked again. */
function collectElements(
  model: Model,
  value: unknown,
  named: Map<object, Element>,
  visited: Set<unknown>,
): void {
  if (Array.isArray(value)) {
    if (visited.has(value)) return;
    visited.add(value);
    for (const item of value) collectElements(model, item, named, visited);
  } else if (isPlainObject(value)) {
    const { id } = value;
    const element =
      typeof id === 'string' && 'name' in value && 'layer' in value ? model.resolve(id) : undefined;
    if (element && sourcesOf(element).length > 0) named.set(value, element);
    for (const key in value) if (!holdsUserData(key)) collectElements(model, value[key], named, visited);
  }
}

/** What the user wrote must come back as written, even where it looks like an element. */
function holdsUserData(key: string): boolean {
  return key === 'attributes' || key === 'operations' || key === 'fields' || key === 'rows';
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}
