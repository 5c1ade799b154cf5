import { useSignal } from '@preact/signals';
import type { ImageAttachment } from '../../../src/protocol/transcript';
import { ChipView } from '../composer/ChipView';
import { ImagePreview } from './ImagePreview';

/** Images that can be opened, but not removed. */
export function ImageChips({ images }: { images: ImageAttachment[] }) {
  const openId = useSignal<string | undefined>(undefined);
  const shown = images.find(({ id }) => id === openId.value);
  if (images.length === 0) return null;
  return (
    <div class="image-chips">
      <div class="chips">
        {images.map(({ id, name }) => (
          <ChipView
            key={id}
            kind="image"
            label={name}
            image={id}
            expanded={id === shown?.id}
            onOpen={() => (openId.value = id === shown?.id ? undefined : id)}
          />
        ))}
      </div>
      {shown && <ImagePreview key={shown.id} image={shown} />}
    </div>
  );
}
