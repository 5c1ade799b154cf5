import { useRef } from 'preact/hooks';
import { MEDIA_TYPES } from '../../../src/protocol/images';
import { IconButton } from '../../shared/controls';
import { addImages } from './addImages';

/** The browser's own picker shows the user's machine, where a photo is, in a remote window too. */
export function AttachImageButton() {
  const picker = useRef<HTMLInputElement>(null);
  const picked = (input: HTMLInputElement) => {
    addImages([...(input.files ?? [])]);
    // Otherwise the same file could not be picked twice in a row.
    input.value = '';
  };
  return (
    <>
      <IconButton
        icon="attach"
        label="Attach images (or paste, or drop with Shift)"
        onClick={() => picker.current?.click()}
      />
      <input
        ref={picker}
        type="file"
        accept={Object.values(MEDIA_TYPES).join()}
        multiple
        hidden
        onChange={(event) => picked(event.currentTarget)}
      />
    </>
  );
}
