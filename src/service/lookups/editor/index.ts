/** The lookups that the editor needs. */
import { changesetText } from '../changesetText';
import { diagram } from '../diagramGraph';
import { describeElement, elementsInFile, identify, namesOf } from './elements';
import { elementsOfType, outline } from '../outline';
import { problems } from '../problems';
import { onlyCommittedChanges } from './review';
import { coveredPaths, lenses } from '../sourceFiles';
import { predicatesInUse, suggestElements } from './suggestions';

export const editorLookups = {
  changesetText,
  coveredPaths,
  describeElement,
  diagram,
  elementsInFile,
  elementsOfType,
  identify,
  lenses,
  namesOf,
  onlyCommittedChanges,
  outline,
  predicatesInUse,
  problems,
  suggestElements,
};
