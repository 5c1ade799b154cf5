import { imagesIn } from '../../../src/protocol/images';
import type { ContextItem } from '../../../src/protocol/transcript';
import { Output } from '../entries/Output';
import { ImagePreview } from '../images/ImagePreview';

/** What an opened chip shows. */
export function ChipContent({ item }: { item: ContextItem }) {
  const [image] = imagesIn([item]);
  return image ? <ImagePreview key={image.id} image={image} /> : <Output text={item.text} />;
}
