import { useEffect, useRef, useState } from 'preact/hooks';
import type { ImageAttachment } from '../../../src/protocol/transcript';
import { Icon } from '../../shared/controls';
import { loadThumbnail, type Picture } from './pictures';

/** Loads when it is scrolled into view, so that opening a long chat reads only the images on screen. */
export function Thumbnail({ image }: { image: ImageAttachment }) {
  const frame = useRef<HTMLSpanElement>(null);
  const [picture, setPicture] = useState<Picture>();
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => {
      if (!changes.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      void loadThumbnail(image).then(setPicture);
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [image.id]);

  if (picture && 'error' in picture) {
    return (
      <span ref={frame} class="thumbnail lost" role="img" aria-label="Cannot be shown:" title={picture.error}>
        <Icon name="warning" />
      </span>
    );
  }
  return (
    <span ref={frame} class="thumbnail">
      {picture ? <img src={picture.url} alt="" draggable={false} /> : <Icon name="file-media" />}
    </span>
  );
}
