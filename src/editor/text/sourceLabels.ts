/** The state of one source reference, in words that follow its file and symbol. */
import type { SourceState } from '../../protocol/element';

export const SOURCE_LABELS: Readonly<Record<SourceState, string | undefined>> = {
  ok: undefined,
  'file-gone': 'file gone',
  'symbol-gone': 'symbol gone',
  unverified: 'unverified',
};
