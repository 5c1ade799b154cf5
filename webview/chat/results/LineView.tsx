/** One line of a drawn result: text, names, files and values. */
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { ViewLine, ViewPart } from '../../../src/protocol/resultView';
import { ask, here } from '../connection';
import { ElementLink } from '../markdown/ElementLink';
import { opens } from '../markdown/opens';

/** By id, what tells apart the elements of a result that share a name. */
export const Qualifiers = createContext<ReadonlyMap<string, string>>(new Map());

const MAX_FOLDER_LENGTH = 30;

export function LineView({ line }: { line: ViewLine }) {
  return (
    <>
      {line.map((part, index) => (
        <Part key={index} part={part} isAlone={line.length === 1} />
      ))}
    </>
  );
}

function Part({ part, isAlone }: { part: ViewPart; isAlone: boolean }) {
  const qualifiers = useContext(Qualifiers);
  if (typeof part === 'string') return <>{part}</>;
  if ('file' in part) return <FilePart {...part} showsFolder={isAlone} />;
  if ('excerpt' in part) return <span class="excerpt clamp">{part.excerpt}</span>;
  if ('code' in part) return <code>{part.code}</code>;
  if ('predicate' in part) return <em>{part.predicate.replaceAll(/[-_]/g, ' ')}</em>;
  if ('value' in part) return <Value {...part} />;
  if (!part.isAbsent)
    return <ElementLink element={part.element} qualifier={qualifiers.get(part.element.id)} />;
  return (
    <span
      class="absent-element"
      data-layer={part.element.layer}
      title={`${part.element.id} is not in the model now`}
    >
      {part.element.name}
    </span>
  );
}

/** The name comes first, as in the editor's own lists. Within a sentence the folder is left to the hover. */
function FilePart({
  file,
  path,
  line,
  showsFolder,
}: Extract<ViewPart, { file: string }> & { showsFolder: boolean }) {
  const [, folder = '', name = file] = /^(.*)\/([^/]+\/?)$/.exec(file) ?? [];
  const label = line === undefined ? name : `${name}:${line}`;
  return (
    <>
      {path === undefined ? (
        <span class="gone-file" title={file}>
          {label}
        </span>
      ) : (
        <a
          class="reference file"
          title={file}
          {...opens(() => ask('view.reveal', { ...here(), path, line }))}
        >
          {label}
        </a>
      )}
      {showsFolder && folder !== '' && (
        <span class="folder" title={folder}>
          {' '}
          {shortFolder(folder)}
        </span>
      )}
    </>
  );
}

/** Keeps the last parts of a long folder, which say most about it. */
function shortFolder(folder: string): string {
  if (folder.length <= MAX_FOLDER_LENGTH) return folder;
  const end = folder.slice(-MAX_FOLDER_LENGTH);
  return `…${end.slice(Math.max(0, end.indexOf('/')))}`;
}

function Value({ value, side }: Extract<ViewPart, { value: string }>) {
  const Tag = side === 'before' ? 'del' : 'ins';
  return (
    <Tag>
      <span class="visually-hidden">{side === 'before' ? 'was ' : 'now '}</span>
      {value}
    </Tag>
  );
}
