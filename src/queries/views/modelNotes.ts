/** Says which model a view is of, and what of it could not be read. */
import { clip } from '../../base/text';
import type { Model } from '../../model/model';
import type { ViewNote } from '../../protocol/resultView';
import { damagedFilesText, firstFaultText } from '../kit/damage';
import { revisionText } from '../kit/revision';
import { vanishedLayerText } from '../kit/vanished';
import type { QueryRun } from '../run';
import { warnings } from './parts';

export function modelNotes({ query, context: { model }, data, past }: QueryRun): ViewNote[] {
  const { omitsNotes } = query.traits;
  const isHistorical = query.traits.isHistorical?.(data) ?? false;
  const damaged = omitsNotes.includes('damage') ? [] : model.damagedFiles;
  const cause = (past && firstFaultText(model)) ?? 'Check Model says why.';
  return [
    ...(past
      ? [{ text: `The model as it was at ${revisionText(past.at)}.` }, ...warnings(...past.warnings)]
      : []),
    ...(omitsNotes.includes('changeset') ? [] : changesetNotes(model)),
    ...warnings(
      damaged.length > 0 ? `${damagedFilesText(damaged)}, so this may be incomplete. ${cause}` : undefined,
      ...(isHistorical ? [] : model.vanishedLayers.map(vanishedLayerText)),
    ),
  ];
}

function changesetNotes({ activeChangeset, applied }: Model): ViewNote[] {
  if (!activeChangeset) return [];
  const name = `changeset “${clip(activeChangeset.name, 80)}”`;
  return applied
    ? [{ text: `Includes the ${name}.`, action: { label: 'Leave it out', changes: { base: true } } }]
    : [{ text: `Leaves out the ${name}.`, action: { label: 'Include it', changes: { base: null } } }];
}
