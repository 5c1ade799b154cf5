import { useMemo } from 'preact/hooks';
import type { FileDiff } from '../../../src/protocol/agent';
import { lineDiff } from '../../../src/protocol/lineDiff';
import { revealHiddenInLine } from '../../../src/protocol/visible';

export function Diffs({ diffs = [] }: { diffs?: FileDiff[] }) {
  return (
    <>
      {diffs.map((diff, index) => (
        <Diff key={index} diff={diff} />
      ))}
    </>
  );
}

function Diff({ diff }: { diff: FileDiff }) {
  const lines = useMemo(() => lineDiff(diff), [diff.before, diff.after]);
  return (
    <div>
      <p class="caption">{revealHiddenInLine(diff.path)}</p>
      <pre class="output line-diff" tabIndex={0}>
        {lines.map(({ kind, text }, index) => {
          if (kind === 'added') return <ins key={index}>{text}</ins>;
          if (kind === 'removed') return <del key={index}>{text}</del>;
          return (
            <span key={index} class={kind === 'note' ? 'muted' : undefined}>
              {text}
            </span>
          );
        })}
      </pre>
    </div>
  );
}
