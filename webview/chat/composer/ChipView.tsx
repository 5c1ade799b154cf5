import type { ContextItem } from '../../../src/protocol/transcript';
import { Icon } from '../../shared/controls';
import { Thumbnail } from '../images/Thumbnail';

export const CHIP_ICONS: Record<ContextItem['kind'], string> = {
  element: 'symbol-class',
  file: 'file',
  diff: 'git-compare',
  image: 'file-media',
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

/** Something that goes with a message. Opening it shows the exact text, or the image. */
export function ChipView({ kind, label, layer, image, expanded, onOpen, onRemove }: Props) {
  const shows = image ? 'the image' : 'the text that the agent gets';
  return (
    <span class={image ? 'chip image' : 'chip'} data-layer={layer}>
      <button aria-expanded={expanded} title={`${label}: show ${shows}`} onClick={onOpen}>
        {image ? (
          <Thumbnail image={{ kind: 'image', id: image, name: label }} />
        ) : (
          <Icon name={CHIP_ICONS[kind]} />
        )}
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
