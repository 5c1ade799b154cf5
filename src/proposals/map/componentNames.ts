/** Names components after their folders and files. */
import { groupBy } from '../../base/collections';
import { baseName } from '../../code/resolve/repository';
import type { Part } from './partition';
import type { Project } from './project';

const ACRONYM =
  /^(ai|api|asgi|cli|css|csv|db|dns|grpc|html|https?|io|json|jwt|llm|mcp|rpc|rss|sdk|sql|ssh|tls|ui|url|wsgi|xml|yaml)$/i;
const MAX_TRAIL = 3;

/** Each name is unique. */
export function nameParts(parts: readonly Part[], project: Project): Map<Part, string> {
  const needless = onlyOpenedFolder(parts);
  const usual = new Map(parts.map((part) => [part, usualName(part, needless, project)]));
  const sharing = groupBy(usual, ([, name]) => name.toLowerCase());
  return new Map(
    [...usual].map(([part, name]) => {
      const rivals = (sharing.get(name.toLowerCase()) ?? []).filter(([other]) => other !== part);
      const rivalIsRest = rivals.map(([other]) => other.kind === 'rest');
      if (rivals.length === 0 || (part.kind !== 'rest' && rivalIsRest.every(Boolean))) return [part, name];
      if (part.kind === 'rest' && !rivalIsRest.includes(true)) return [part, `Rest of ${name}`];
      const place = project.sourcePath(part.kind === 'file' ? (part.paths[0] ?? '') : part.folder);
      return [part, `${name} (${place})`];
    }),
  );
}

/** A folder that nearly all parts come from, such as a Python project's one package, tells none from another. */
function onlyOpenedFolder(parts: readonly Part[]): string | undefined {
  const opened = [...groupBy(parts, ({ trail }) => trail[0])].filter(([, group]) => group.length > 1);
  const [name, group = []] = opened[0] ?? [];
  return opened.length === 1 && group.length > parts.length / 2 ? name : undefined;
}

function usualName(part: Part, needless: string | undefined, project: Project): string {
  const { kind, files, paths } = part;
  const trail = kind === 'folder' && part.isUnnamed ? [...part.trail, baseName(part.folder)] : part.trail;
  const shown = trail.length > 1 && trail[0] === needless ? trail.slice(1) : trail;
  const name = titleOf(shown.slice(-MAX_TRAIL)) || titleOf([project.name]);
  const holdsFolders = kind === 'rest' && paths.some((path) => !files.some((file) => file.path === path));
  return holdsFolders ? `Rest of ${name}` : name;
}

/** `['http_client', 'retryRules']` gives "HTTP Client Retry Rules". */
function titleOf(names: readonly string[]): string {
  const words = names.flatMap((name) => name.split(/[\s_.-]+|(?<=[a-z])(?=[A-Z])/)).filter(Boolean);
  const titled = words.map((word) =>
    ACRONYM.test(word) ? word.toUpperCase() : word.charAt(0).toUpperCase() + word.slice(1),
  );
  return titled.filter((word, index) => word !== titled[index - 1]).join(' ') || names.join('');
}
