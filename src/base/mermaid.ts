/** Writes Mermaid in which untrusted text stays text. */

/** Even inside quotes Mermaid reads HTML, Markdown, directives and icons, so punctuation goes as entity codes. */
export function mermaidLabel(line: string): string {
  const safe = line.replace(/[^\w ().,/\u0080-\uffff-]|_/g, (mark) => `#${mark.charCodeAt(0)};`);
  return `"${safe || ' '}"`;
}
