/** Says what a lost source reference points at, and where its code may be now. */
import { isSourcePattern } from '../model/sourcePath';
import type { Commit } from '../workspace/git/git';
import type { LostSource } from './lostSources';

const MOVE_TEXTS = {
  git: 'git shows it moved to',
  name: 'The only one of that name is',
  spelling: 'The nearest path is',
  similar: 'The nearest path is',
} as const;

/** The text follows a subject, such as the element's id. */
export function lostSourceText({
  source,
  status,
  move,
  removedBy,
  wasTracked,
  definedIn,
  mayBeInherited,
}: LostSource): string {
  const { nearest, reason } = status;
  const showsDefinition = definedIn !== undefined && definedIn.file !== move?.to;
  const sentences =
    status.state === 'file-gone'
      ? [
          `points at ${source.file}, which ${isSourcePattern(source.file) && !wasTracked ? 'matches no file' : 'is gone'}.`,
          removedBy && !move && removalText(removedBy),
        ]
      : [
          `points at the symbol ${source.symbol} in ${source.file}.`,
          reason,
          nearest && `The nearest is ${nearest.name}, at line ${nearest.line}.`,
        ];
  return [
    ...sentences,
    mayBeInherited && 'It may be inherited.',
    showsDefinition && definitionText(source.symbol, definedIn),
    move && `${MOVE_TEXTS[move.evidence]} ${move.to}`,
  ]
    .filter(Boolean)
    .join(' ');
}

function definitionText(
  symbol: string | undefined,
  { file, line, inheritedAs }: NonNullable<LostSource['definedIn']>,
): string {
  return inheritedAs === undefined
    ? `${symbol} is now defined at ${file}:${line}.`
    : `It inherits ${inheritedAs}, which is at ${file}:${line}.`;
}

export function removalText(commit: Commit): string {
  return `Commit ${shortSha(commit)} removed it.`;
}

export function shortSha({ sha }: Commit): string {
  return sha.slice(0, 8);
}
