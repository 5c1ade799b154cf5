/** What a change leaves to be updated in the model. Paths are spelt as source references spell them. */
import type { DefinitionKind } from '../../code/parsedFile';
import type { ElementRef } from '../../protocol/element';

export interface CodeReference {
  file: string;
  symbol?: string;
}

/** The code that a source reference names has moved. */
export interface RepointTodo {
  kind: 'repoint';
  element: ElementRef;
  source: CodeReference;
  to: CodeReference;
  /** `git` saw the file renamed. `name`: a new file or definition has its name. `content`: one has its lines. */
  evidence: 'git' | 'name' | 'content';
}

/** The code that a source reference names was removed, and is not found among what was added. */
export interface CodeGoneTodo {
  kind: 'code-gone';
  element: ElementRef;
  source: CodeReference;
  /** The element has other sources that this change did not remove, so only this reference need go. */
  hasOtherSources: boolean;
}

/** New classes and functions that no element points at. */
export interface NewCodeTodo {
  kind: 'new-code';
  file: string;
  isNewFile: boolean;
  definitions: { name: string; kind: DefinitionKind; line: number; endLine: number }[];
}

/** One element's code has begun to use another's, and the model has no link between them. */
export interface NewDependencyTodo {
  kind: 'new-dependency';
  element: ElementRef;
  target: ElementRef;
  /** The import. */
  file: string;
  line: number;
}

/** The code has begun to use an outside package that no element is named after. */
export interface NewPackageTodo {
  kind: 'new-package';
  package: string;
  file: string;
  line: number;
}

export type Todo = RepointTodo | CodeGoneTodo | NewCodeTodo | NewDependencyTodo | NewPackageTodo;
