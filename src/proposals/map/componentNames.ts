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
  // A folder that most of the code lies in, such as a Python project's one package, tells no part from another.
  const [first] = [...groupBy(parts, ({ trail }) => trail[0])].filter(
    ([, group]) => group.length > parts.length * 0.6,
  );
  const usual = new Map(parts.map((part) => [part, usualName(part, first?.[0], project)]));
  const sharing = groupBy(usual.values(), (name) => name.toLowerCase());
  return new Map(
    [...usual].map(([part, name]) => {
      const isUnique = sharing.get(name.toLowerCase())?.length === 1;
      const place = project.sourcePath(part.kind === 'file' ? (part.paths[0] ?? '') : part.folder);
      return [part, isUnique ? name : `${name} (${place})`];
    }),
  );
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
