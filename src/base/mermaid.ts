/** Writes Mermaid in which untrusted text stays text. */

/**
 * Even inside quotes Mermaid reads HTML, Markdown, directives and icons, so punctuation goes as entity codes. So does
 * the space in "direction LR", which would make a statement of the whole line.
 */
export function mermaidLabel(line: string): string {
  const safe = line.replace(
    /[^\w ().,/\u0080-\uffff-]|_|(?<=direction)\s/gi,
    (mark) => `#${mark.charCodeAt(0)};`,
  );
  return `"${safe || ' '}"`;
}
