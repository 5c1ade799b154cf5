/** Copying a selection gives each whole name in it with its id, as in "Valve Controller (application.…)". */

export function copyIdsWithNames(): void {
  document.addEventListener('copy', (event) => {
    const selection = getSelection();
    if (!selection || selection.isCollapsed || !event.clipboardData) return;
    const range = selection.getRangeAt(0);
    const names = selectedNames(range);
    if (names.length === 0) return;
    // Only the live selection knows the line breaks and tabs of what is drawn, so the ids go into it for a moment.
    for (const { node, suffix } of names) {
      node.appendData(suffix);
      if (range.endContainer === node) range.setEnd(node, node.length);
    }
    event.clipboardData.setData('text/plain', selection.toString());
    for (const { node, suffix } of names) node.deleteData(node.length - suffix.length, suffix.length);
    event.preventDefault();
  });
}

function selectedNames(range: Range): { node: Text; suffix: string }[] {
  return [...document.querySelectorAll<HTMLElement>('[data-element-id]')].flatMap((link) => {
    const id = link.dataset.elementId ?? '';
    const node = document.createTreeWalker(link, NodeFilter.SHOW_TEXT).nextNode();
    if (!(node instanceof Text) || link.textContent.includes(id)) return [];
    // A Markdown link to an element may hold its name, which then gives the id.
    if (link.querySelector('[data-element-id]')) return [];
    const isWhole = range.isPointInRange(node, 0) && range.isPointInRange(node, node.length);
    return isWhole ? [{ node, suffix: ` (${id})` }] : [];
  });
}
