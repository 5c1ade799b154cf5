/** How old a model is, and how much of it has drifted. It needs no code index. */
import path from 'node:path';
import type { Element } from '../model/types';
import { isCodeGone, type ElementSourceState } from '../protocol/element';
import { GitError, type Commit } from '../workspace/git/git';
import { isInside, relativePath } from '../workspace/location';
import { count } from '../base/text';
import type { ModelContext } from './modelContext';
import { elementSourceStates, sourcesOf, type CheckDepth } from './sourceStates';

export interface ModelAge {
  /** The last commit that changed the model. */
  commit: Commit;
  commitsSince: number;
  /** A shallow clone ends at `commit`, so the model may be older. */
  isLowerBound: boolean;
}

/** Each figure counts elements. */
export interface DriftSummary {
  withSource: number;
  /** None of their code is left. */
  gone: number;
  /** Some of their code is left, or is there under another name. */
  outdated: number;
  depth: CheckDepth;
  /** Undefined where git's history does not show it. */
  age: ModelAge | undefined;
}

/** `states` leaves out the elements whose sources are all `ok`. */
export async function summarizeDrift(
  context: ModelContext,
  depth: CheckDepth = 'symbols',
): Promise<{ summary: DriftSummary; states: ReadonlyMap<Element, ElementSourceState> }> {
  const withSource = context.model.elements.filter((element) => sourcesOf(element).length > 0);
  const [age, states] = await Promise.all([
    modelAge(context),
    elementSourceStates(context, withSource, depth),
  ]);
  const drifted = [...states.values()].filter((state) => state !== 'unverified');
  const gone = drifted.filter((sourceState) => isCodeGone({ sourceState })).length;
  return {
    summary: { withSource: withSource.length, gone, outdated: drifted.length - gone, depth, age },
    states,
  };
}

/** Two sentences at most. Empty for a model that names no sources and has no history. */
export function driftSummaryText({ withSource, gone, outdated, depth, age }: DriftSummary): string {
  const ago = age && `${age.isLowerBound ? 'at least ' : ''}${count(age.commitsSince, 'commit')} ago`;
  const when = age?.commitsSince === 0 && !age.isLowerBound ? 'in the latest commit' : ago;
  const faults = [
    gone > 0 && `${gone} ${gone === 1 ? 'describes' : 'describe'} code that is gone`,
    outdated > 0 && `${outdated} ${outdated === 1 ? 'has' : 'have'} an outdated source`,
  ].filter(Boolean);
  return [
    age && `The model last changed ${when} (${age.commit.date.slice(0, 10)}).`,
    withSource > 0 &&
      `Of ${count(withSource, 'element')} with a source, ${faults.join(' and ') || 'none is known to have lost it'}${depth === 'files' ? ', going by files and not by symbols' : ''}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

async function modelAge({ git, location }: ModelContext): Promise<ModelAge | undefined> {
  const folder = path.dirname(location.manifest);
  if (!git || !isInside(git.root, folder)) return undefined;
  try {
    return await git.lastChange([relativePath(git.root, folder)]);
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}
