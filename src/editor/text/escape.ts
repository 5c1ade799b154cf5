/** Model text is untrusted, and the editor reads markup in more places than it seems to. */
import { clip } from '../../base/text';

/** For Markdown. With every punctuation mark escaped, not even a bare address becomes a link. */
export function markdownText(text: string, length = 120): string {
  return clip(text, length).replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

/** For quick picks, lenses and the status bar, which draw `$(name)` as an icon. */
export function labelText(text: string, length = 200): string {
  return clip(text, length).replaceAll('$(', '$\u200b(');
}

/** For notifications, which turn `[text](command:…)` into a link. */
export function noticeText(text: string): string {
  return clip(text, 1000).replaceAll('](', '] (');
}

/** A Markdown link that runs a command with one argument. */
export function commandLink(text: string, command: string, argument: object): string {
  const query = encodeURIComponent(JSON.stringify([argument]));
  // The editor decodes the address once to parse it, and the query again to read the arguments.
  const safe = query.replaceAll('%25', '%2525').replace(/[()]/g, (mark) => (mark === '(' ? '%28' : '%29'));
  return `[${markdownText(text)}](command:${command}?${safe})`;
}
