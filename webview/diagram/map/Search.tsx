/** The search field, and the list of what it finds. */
import { useSignal } from '@preact/signals';
import { layerTitle } from '../../../src/protocol/diagram';
import type { PlacedElement } from './atlas';
import { goToElement, leaveSearch, matches, query } from './state';

const MAX_LISTED = 12;

export function focusSearch(): void {
  const field = document.querySelector<HTMLInputElement>('[role="search"] input');
  field?.focus();
  field?.select();
}

export function Search() {
  const isOpen = useSignal(false);
  const chosen = useSignal(0);
  const listed = isOpen.value ? matches.value.slice(0, MAX_LISTED) : [];
  const go = (element: PlacedElement | undefined) => {
    isOpen.value = false;
    if (element) goToElement(element);
  };
  const type = (text: string) => {
    query.value = text;
    chosen.value = 0;
    isOpen.value = true;
  };
  const keyDown = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    const move = (by: number) => {
      chosen.value = listed.length === 0 ? 0 : (chosen.value + by + listed.length) % listed.length;
      isOpen.value = true;
    };
    if (event.key === 'ArrowDown') move(1);
    else if (event.key === 'ArrowUp') move(-1);
    else if (event.key === 'Enter') go(matches.value[chosen.value]);
    else if (event.key === 'Escape') leaveSearch();
    else return;
    event.preventDefault();
  };
  return (
    <div role="search">
      <input
        role="combobox"
        aria-label="Find an element"
        aria-autocomplete="list"
        aria-controls="matches"
        aria-expanded={listed.length > 0}
        aria-activedescendant={chosen.value < listed.length ? `match-${chosen.value}` : undefined}
        placeholder="Find an element"
        spellcheck={false}
        value={query.value}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={keyDown}
        onBlur={() => (isOpen.value = false)}
      />
      <ul id="matches" role="listbox" aria-label="Matches" hidden={listed.length === 0}>
        {listed.map((element, index) => (
          <li
            key={element.id}
            id={`match-${index}`}
            role="option"
            aria-selected={index === chosen.value}
            title={element.id}
            // A press would take the focus from the field, and close the list before the click.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => go(element)}
          >
            <span>{element.name}</span> <small>{layerTitle(element.layer)}</small>
          </li>
        ))}
        {listed.length < matches.value.length && (
          <li class="more" role="option" aria-disabled="true" onMouseDown={(event) => event.preventDefault()}>
            {matches.value.length - listed.length} more, marked on the map
          </li>
        )}
      </ul>
    </div>
  );
}
