/** A query's text, word for word, set for reading: ids and paths are links, and wrapped lines keep their indent. */
import { useMemo } from 'preact/hooks';
import type { Reference } from '../../../src/protocol/transcript';
import { linked } from '../markdown/ReferenceLink';
import { isPlainWord, spanFinder } from '../markdown/spans';

export function QueryText({ text, references }: { text: string; references?: Reference[] }) {
  const lines = useMemo(() => {
    const find = spanFinder(references?.filter(({ text }) => !isPlainWord(text)) ?? []);
    return text.split('\n').map((line, index) => {
      const words = line.trimStart();
      const kind = /^\(.*\)$/.test(line) ? 'muted' : /^\S.{0,60}:$/.test(line) ? 'heading' : undefined;
      const style = { marginLeft: `${Math.min(line.length - words.length, 8) * 4}px` };
      return (
        <p key={index} class={kind} style={style} data-indented={words === line ? undefined : true}>
          {words
            .split(/(--\S+-->)/)
            .map((part, at) => (at % 2 ? <span class="relation">{part}</span> : linked(part, find(part))))}
        </p>
      );
    });
  }, [text, references]);
  return (
    <div class="result" tabIndex={0}>
      {lines}
    </div>
  );
}
