/** Finds elements by the strings that links use. */
import { canonicalId } from './layers';
import type { Element } from './types';

export class Resolver {
  /** The position of the first element with each id. */
  private readonly byId = new Map<string, number>();
  private readonly byOtherName = new Map<string, number>();
  /** Elements whose id or UUID an earlier one has. */
  readonly repeats: { element: Element; first: Element; name: string }[] = [];

  constructor(private readonly elements: readonly Element[]) {
    elements.forEach((element, index) => {
      const { id, uuid } = element;
      const sameId = this.claim(this.byId, id, index);
      const sameUuid =
        uuid === undefined ? undefined : this.claim(this.byOtherName, uuid.toLowerCase(), index);
      const first = sameId ?? sameUuid;
      if (first) this.repeats.push({ element, first, name: sameId ? id : (uuid ?? id) });
      const other = otherName(id);
      if (other !== id) this.claim(this.byOtherName, other, index);
    });
  }

  /** The position of the element with this id, UUID or other spelling of its id; -1 if there is none. */
  indexOf(text: string): number {
    const exact = this.byId.get(text);
    if (exact !== undefined) return exact;
    const other = otherName(text);
    return this.byId.get(other) ?? this.byOtherName.get(other) ?? -1;
  }

  resolve(text: string): Element | undefined {
    const index = this.indexOf(text);
    return index < 0 ? undefined : this.elements[index];
  }

  private claim(names: Map<string, number>, name: string, index: number): Element | undefined {
    const first = names.get(name);
    if (first !== undefined) return this.elements[first];
    names.set(name, index);
    return undefined;
  }
}

/** The form in which every spelling of an id or a UUID is equal. */
function otherName(text: string): string {
  return canonicalId(text.toLowerCase()).normalize();
}
