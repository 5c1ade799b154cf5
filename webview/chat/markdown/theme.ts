import { signal } from '@preact/signals';

/** Counts the editor's theme changes, which it makes by rewriting the root element's variables. */
export const themeChanges = signal(0);

new MutationObserver(() => themeChanges.value++).observe(document.documentElement, {
  attributeFilter: ['style'],
});
