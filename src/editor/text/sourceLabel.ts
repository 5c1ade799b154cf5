/** The state of one source reference, in words that follow its file and symbol. */
import type { SourceState } from '../../protocol/element';
import type { SourceDetails } from '../../service/lookups/elements';

const LABELS: Readonly<Record<SourceState, string | undefined>> = {
  ok: undefined,
  'file-gone': 'file gone',
  'symbol-gone': 'symbol gone',
  unverified: 'unverified',
};

/** Returns undefined for a reference that the code bears out. */
export function sourceLabel({ state, isOutdated }: SourceDetails): string | undefined {
  return isOutdated ? 'symbol outdated' : LABELS[state];
}
