/** What a query declares about itself, so that no caller has to test its name. */
import type { DiagramView } from '../../protocol/diagram';
import type { Formats } from '../formats/formats';

/** A line that `runQuery` puts above a result: which changeset is applied, or which files were not read. */
export type ResultNote = 'changeset' | 'damage';

/**
 * `required`: there is no result without the code index, so the query fails while it is not ready. `awaited`: the
 * same, but reading the code is what the user asked for, so even the editor waits. `optional`: the result gains from
 * the index, and says so when it lacks it. `none`: the query must not cause the index to be built.
 */
export type CodeIndexNeed = 'required' | 'awaited' | 'optional' | 'none';

export interface QueryTraits<Input = unknown, Data = object> {
  /** When false, the query also runs in a folder that has no model, against an empty one. */
  readonly needsModel: boolean;
  /** When true, the query fails outside a git repository and where no process may start. */
  readonly needsGit: boolean;
  /** When true, the query does not need the working tree or git, so it can run on the model of any revision. */
  readonly readsOnlyModel: boolean;
  /** The mode of the diagram that draws the result. */
  readonly diagram?: DiagramView['mode'];
  /** What the agent is asked to review: a changeset, or the diff against the result's `commit`. */
  readonly review?: 'changeset' | 'diff';
  /** Set when the result is a proposal: the title of the card that the chat shows it as. */
  readonly proposalTitle?: string;
  /** When true, a terminal's argument names a file of operations. */
  readonly readsOperations?: boolean;
  /** The notes that the query's own text makes needless. */
  readonly omitsNotes: readonly ResultNote[];
  /** The inputs that name a file or folder, which a terminal resolves from its working directory. */
  readonly pathInputs: readonly string[];
  /** When true, the bare input is text in a language of its own, whose quotes, dashes and line breaks are kept. */
  readonly isVerbatim: boolean;
  /** How the command prints the result under `--format`. */
  readonly formats: Formats<Data>;
  /** How the model can be mended from this result, if it can: by a sync, or from the result's own `todo`. */
  repair?(data: Data): 'sync' | 'todo' | undefined;
  /** Whether the result is of past revisions alone. It then gives its own `activeChangeset`, and nothing is said of today's model. */
  isHistorical?(data: Data): boolean;
  /** Whether the result ends at a commit, so that the state of today's sources does not apply to it. */
  endsAtCommit?(data: Data): boolean;
  needsCodeIndex(input: Input): CodeIndexNeed;
  /** Whether the command exits with 1 on this result. */
  isFailure(data: Data): boolean;
}

export const DEFAULT_TRAITS: QueryTraits = {
  needsModel: true,
  needsGit: false,
  readsOnlyModel: false,
  omitsNotes: [],
  pathInputs: [],
  isVerbatim: false,
  formats: {},
  needsCodeIndex: () => 'none',
  isFailure: () => false,
};
