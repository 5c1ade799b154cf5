/** The pieces of a Mermaid flowchart. Nodes get made-up names, so that nothing from the model is outside quotes. */
import { mermaidLabel } from '../../src/base/mermaid';
import { oneLine } from './text';

export function flowchart(direction: 'LR' | 'TB', lines: string[]): string {
  return [`flowchart ${direction}`, ...indent(lines), ''].join('\n');
}

export function subgraph(name: string, title: string, lines: string[]): string[] {
  return [`subgraph ${name}[${quote(title)}]`, ...indent(lines), 'end'];
}

export function quote(text: string): string {
  return mermaidLabel(oneLine(text));
}

export function withMarks(text: string, marks: string[]): string {
  return marks.length > 0 ? `${text} (${marks.join(', ')})` : text;
}

const indent = (lines: string[]) => lines.map((line) => `  ${line}`);
