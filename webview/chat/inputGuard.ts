/** Keeps a button from taking a click or a key that was meant for the one before it. */
import { signal } from '@preact/signals';

/** The longest usual gap between the two clicks of a double click. */
const GUARD_MS = 500;
const BUTTONS = 'button:not([aria-expanded]), vscode-button';
const ACTIVATING_KEYS = ['Enter', ' '];

/** True while approval cards take no click, as one has just come or gone and the others may have moved. */
export const approvalsMoved = signal(false);
let approvalsTimer: number | undefined;

export function noteApprovalsMoved(): void {
  approvalsMoved.value = true;
  clearTimeout(approvalsTimer);
  approvalsTimer = window.setTimeout(() => (approvalsMoved.value = false), GUARD_MS);
}

export function guardInput(): void {
  guardClicks();
  guardKeys();
}

/** After a click on a button, a small cover at that point takes the clicks that follow, whatever moves under it. */
function guardClicks(): void {
  const cover = document.createElement('div');
  cover.className = 'click-cover';
  cover.addEventListener('mousedown', (event) => event.preventDefault());
  let timer: number | undefined;

  const onClick = (event: MouseEvent) => {
    // `detail` counts the clicks in a row by the system's own double-click time. It is 0 for a key.
    if (event.detail === 0 || (event.target !== cover && !isWithin(event, BUTTONS))) return;
    if (event.detail > 1) swallow(event);
    cover.style.left = `${event.clientX}px`;
    cover.style.top = `${event.clientY}px`;
    if (!cover.isConnected) document.body.append(cover);
    clearTimeout(timer);
    timer = window.setTimeout(() => cover.remove(), GUARD_MS);
  };
  addEventListener('click', onClick, { capture: true });
}

/** After a key has pressed a button, that key does nothing until it has rested, or something else is typed. */
function guardKeys(): void {
  let last: { key: string; time: number } | undefined;
  const onKeyDown = (event: KeyboardEvent) => {
    const { key, repeat, timeStamp: time } = event;
    const isRepeat = last?.key === key && (repeat || time - last.time < GUARD_MS);
    const pressesButton = ACTIVATING_KEYS.includes(key) && isWithin(event, BUTTONS);
    const answersCard = key === 'Enter' && isWithin(event, '.approval');
    if (isRepeat) swallow(event);
    last = isRepeat || pressesButton || answersCard ? { key, time } : undefined;
  };
  addEventListener('keydown', onKeyDown, { capture: true });
  addEventListener('input', () => (last = undefined), { capture: true });
}

function isWithin({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
