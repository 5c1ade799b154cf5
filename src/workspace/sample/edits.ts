/** Edits to a set of text files. Each throws if what it edits is not there. */

/** Text by path, with forward slashes. */
export type Snapshot = ReadonlyMap<string, string>;
export type Edit = (files: Map<string, string>) => void;

export function edited(snapshot: Snapshot, edits: readonly Edit[]): Snapshot {
  const files = new Map(snapshot);
  for (const edit of edits) edit(files);
  return files;
}

export function add(file: string, text: string): Edit {
  return (files) => files.set(file, text);
}

export function append(file: string, text: string): Edit {
  return (files) => files.set(file, textOf(files, file) + text);
}

/** Removes every file whose path begins with `prefix`. */
export function remove(prefix: string): Edit {
  return (files) => {
    const matches = [...files.keys()].filter((file) => file.startsWith(prefix));
    if (matches.length === 0) throw new Error(`${prefix} is missing`);
    for (const file of matches) files.delete(file);
  };
}

export function rename(from: string, to: string): Edit {
  return (files) => {
    files.set(to, textOf(files, from));
    files.delete(from);
  };
}

export function replace(file: string, from: string | RegExp, to: string): Edit {
  return (files) => {
    const before = textOf(files, file);
    const after = before.replaceAll(from, () => to);
    if (after === before) throw new Error(`${file} lacks "${String(from)}"`);
    files.set(file, after);
  };
}

export function cut(file: string, pattern: RegExp): Edit {
  return replace(file, pattern, '');
}

function textOf(files: Snapshot, file: string): string {
  const text = files.get(file);
  if (text === undefined) throw new Error(`${file} is missing`);
  return text;
}
