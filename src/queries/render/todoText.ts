/** One line for each thing to update in the model. */
import type { RepointTodo, Todo } from '../../analysis/review/todo';
import { clip, some } from '../../base/text';
import { referenceText } from './sourceText';

export const EVIDENCE_TEXTS: Record<RepointTodo['evidence'], string> = {
  git: 'git shows the rename',
  name: 'it has the same name',
  content: 'it has much the same lines',
};

export function todoText(todo: Todo): string {
  switch (todo.kind) {
    case 'repoint':
      return `Re-point ${clip(todo.element.id)} from ${referenceText(todo.source)} to ${referenceText(todo.to)}: ${EVIDENCE_TEXTS[todo.evidence]}.`;
    case 'code-gone': {
      const advice = todo.hasOtherSources ? 'Drop that source; it has others.' : 'Delete or re-point it.';
      return `Code gone: ${clip(todo.element.id)} points at ${referenceText(todo.source)}. ${advice}`;
    }
    case 'new-dependency':
      return `New dependency with no link: ${clip(todo.element.id)} uses ${clip(todo.target.id)} (${clip(todo.file)}:${todo.line}).`;
    case 'new-package':
      return `New package with no element: ${clip(todo.package)} (${clip(todo.file)}:${todo.line}).`;
    case 'new-code':
      return `New code with no element: ${clip(todo.file)} (${some(
        todo.definitions.map(({ name }) => name),
        4,
      )}).`;
  }
}
