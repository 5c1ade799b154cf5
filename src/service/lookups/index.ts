/**
 * Lookups are functions `(context, input) => output` that run where the model lives, for whatever is not a
 * user-facing query. They may be async. Input and output must survive a structured clone.
 */
import { chatBriefing } from './briefing';
import { elementCards } from './cards';
import { changesetText } from './changesetText';
import { judgeIds, judgeRelations, judgeSymbols } from './citations';
import { parseCommand } from './commands';
import { diagram } from './diagramGraph';
import { describeElement, describeId, identify, locateElement, namesAnyElement, namesOf } from './elements';
import { knownRevisions } from './knownRevisions';
import { elementsOfType, outline } from './outline';
import { elementsAtLines, findSymbol, lenses } from './placements';
import { problems } from './problems';
import { applyProposal, previewProposal, undoProposal } from './proposals';
import { onlyCommittedChanges } from './review';
import { coveredPaths, elementsInFile, implementedBy, namesAnyFile } from './sourceFiles';
import { specCompletions } from './specCompletions';
import { completeElements, predicatesInUse, suggestElements } from './suggestions';
import { chatSummary } from './summary';
import { systemMap } from './systemMap';
import { movedSource, proposalForTodo, repairsAt } from './repairs';

export const lookups = {
  applyProposal,
  changesetText,
  chatBriefing,
  chatSummary,
  completeElements,
  coveredPaths,
  describeElement,
  describeId,
  diagram,
  elementCards,
  elementsAtLines,
  elementsInFile,
  elementsOfType,
  findSymbol,
  identify,
  implementedBy,
  judgeIds,
  judgeRelations,
  judgeSymbols,
  knownRevisions,
  lenses,
  locateElement,
  movedSource,
  namesAnyElement,
  namesAnyFile,
  namesOf,
  onlyCommittedChanges,
  outline,
  parseCommand,
  predicatesInUse,
  previewProposal,
  problems,
  proposalForTodo,
  repairsAt,
  specCompletions,
  suggestElements,
  systemMap,
  undoProposal,
};

type Lookups = typeof lookups;
export type LookupName = keyof Lookups;
export type LookupInput<Name extends LookupName> = Lookups[Name] extends (
  context: never,
  input: infer Input,
) => unknown
  ? Input
  : never;
export type LookupOutput<Name extends LookupName> = Lookups[Name] extends (...args: never[]) => infer Output
  ? Awaited<Output>
  : never;
