import { useEffect, useState } from 'preact/hooks';
import type { ImageAttachment } from '../../../src/protocol/transcript';
import { Icon, Spinner } from '../../shared/controls';
import { ask } from '../connection';
import { loadPicture, type Picture } from './pictures';

/** The whole image, fitted to the page, or why it cannot be shown. */
export function ImagePreview({ image }: { image: ImageAttachment }) {
  const [picture, setPicture] = useState<Picture>();
  useEffect(() => void loadPicture(image).then(setPicture), [image.id]);
  if (!picture) return <Spinner />;
  if ('error' in picture) {
    return (
      <p class="notice" role="alert">
        <Icon name="warning" />
        <span>{picture.error}</span>
      </p>
    );
  }
  return (
    <div class="image-preview">
      <img src={picture.url} alt={image.name} draggable={false} />
      <button class="text-button" onClick={() => ask('view.openImage', { attachment: image })}>
        Open full size
      </button>
    </div>
  );
}
