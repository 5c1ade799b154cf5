/** The sizes past which a file is refused whole. */

export const MAX_FILE_BYTES = 64 * 1024 * 1024;
export const MAX_DEPTH = 100;
export const MAX_ALIASED_VALUES = 1_000_000;

/** A fault at a line. With `isLimit`, nothing more of the file should be tried. */
export class SyntaxFault extends Error {
  constructor(
    message: string,
    readonly line: number,
    readonly isLimit = false,
  ) {
    super(message);
  }
}
