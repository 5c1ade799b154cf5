import type { ContextItem } from '../../../src/protocol/transcript';
import { Icon } from '../../shared/controls';

export const CHIP_ICONS: Record<ContextItem['kind'], string> = {
  element: 'symbol-class',
  file: 'file',
  diff: 'git-compare',
  search: 'search',
  query: 'list-tree',
  update: 'sync',
  recap: 'history',
  correction: 'warning',
};

interface Props extends Omit<ContextItem, 'text'> {
  expanded: boolean;
  onOpen: () => void;
  onRemove?: () => void;
}

/** Something that goes with a message. Opening it shows the exact text. */
export function ChipView({ kind, label, layer, expanded, onOpen, onRemove }: Props) {
  return (
    <span class="chip" data-layer={layer}>
      <button aria-expanded={expanded} title={`${label}: show the text that the agent gets`} onClick={onOpen}>
        <Icon name={CHIP_ICONS[kind]} />
        <span class="ellipsis">{label}</span>
      </button>
      {onRemove && (
        <button class="remove" aria-label={`Remove ${label}`} title="Remove" onClick={onRemove}>
          <Icon name="close" />
        </button>
      )}
    </span>
  );
}
