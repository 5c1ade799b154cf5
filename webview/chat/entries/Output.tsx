/** Text that is shown exactly as it is: a tool's input or output, a diff. */
import { useSignal } from '@preact/signals';
import type { FileDiff } from '../../../src/protocol/agent';
import { count } from '../format';

/** Drawing megabytes at once would freeze the page. */
const STEP = 40_000;

export function Output({ text }: { text: string }) {
  const limit = useSignal(STEP);
  return (
    <pre class="output" tabIndex={0}>
      {text.slice(0, limit.value)}
      {text.length > limit.value && (
        <button class="text-button more" onClick={() => (limit.value *= 4)}>
          Show more ({count(text.length - limit.value, 'character')} left)
        </button>
      )}
    </pre>
  );
}

export function inputText(input: unknown): string {
  return typeof input === 'string' ? input : JSON.stringify(input ?? {}, undefined, 2);
}

export function Diffs({ diffs = [] }: { diffs?: FileDiff[] }) {
  return (
    <>
      {diffs.map((diff, index) => (
        <div key={index}>
          <p class="caption">{diff.path}</p>
          <pre class="output" tabIndex={0}>
            <ChangedLines {...diff} />
          </pre>
        </div>
      ))}
    </>
  );
}

/** The stretch from the first line that differs to the last. */
function ChangedLines({ before, after }: FileDiff) {
  const [old, now] = [before ? before.split('\n') : [], after ? after.split('\n') : []];
  const shared = Math.min(old.length, now.length);
  let head = 0;
  while (head < shared && old[head] === now[head]) head++;
  let tail = 0;
  while (tail < shared - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const marked = (lines: string[], mark: string) =>
    lines.slice(head, lines.length - tail).map((line) => `${mark} ${line}\n`);
  return (
    <>
      <del>{marked(old, '-')}</del>
      <ins>{marked(now, '+')}</ins>
    </>
  );
}
