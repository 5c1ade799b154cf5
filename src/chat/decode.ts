/** UTF-8, unless a byte-order mark says UTF-16. Unlike a model file, the text is neither guessed at nor tidied. */
export function decodeByMark(bytes: Uint8Array): string {
  const mark = Buffer.from(bytes.subarray(0, 2)).toString('hex');
  return new TextDecoder(mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8').decode(bytes);
}
