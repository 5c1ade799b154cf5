/** Tells a terminal's user how to apply the proposal that a command has just shown. */

const PLAIN_WORD = /^[\w./:@-]+$/;

/** `args` are the command's own. They are repeated only where no shell would need them quoted. */
export function applyAdvice(args: readonly string[], folder: string | undefined): string {
  const isRepeatable = args.every((word) => PLAIN_WORD.test(word) && word !== '-' && word !== '--format');
  if (!isRepeatable) {
    const place = folder === undefined ? '' : ', with the same -C';
    return `To apply it, run this again with --json, and pipe that to "drbot apply -"${place}.`;
  }
  const place = folder === undefined ? '' : ` -C ${folder}`;
  return `To apply it: drbot ${args.join(' ')} --json | drbot apply -${place}`;
}
