import { signal, useSignal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { Icon, IconButton } from '../../shared/controls';
import { ask } from '../connection';
import { CopyButton } from '../CopyButton';
import { linked } from './ReferenceLink';
import type { Span } from './spans';
import { useDiagram } from './useDiagram';
import { elementOf } from './wording';

interface Props {
  code: string;
  language: string;
  spans: Span[];
  /** True while more of the block may come. */
  open: boolean;
}

/** About the width that a diagram has. It moves in steps, so that a drag of the sidebar draws few pictures. */
const roomNow = () => Math.min(Math.round(innerWidth / 100) * 100, 760) - 50;
const room = signal(roomNow());
addEventListener('resize', () => (room.value = roomNow()));

export function CodeBlock(props: Props) {
  const { code, language, open } = props;
  const showSource = useSignal(false);
  const isDiagram = language === 'mermaid' && !open;
  return (
    <div class="code-block">
      <div class="code-head">
        <span class="ellipsis">{language === 'mermaid' ? 'Diagram' : language}</span>
        {isDiagram && (
          <IconButton
            icon={showSource.value ? 'type-hierarchy' : 'code'}
            label={showSource.value ? 'Show the diagram' : 'Show the source'}
            onClick={() => (showSource.value = !showSource.value)}
          />
        )}
        <CopyButton label="Copy code" text={() => code.replace(/\n$/, '')} />
      </div>
      {isDiagram && !showSource.value ? <Diagram {...props} /> : <Code {...props} />}
    </div>
  );
}

function Code({ code, language, spans }: Props) {
  const [highlighter, setHighlighter] = useState<typeof import('./highlight')>();
  useEffect(() => {
    if (language) void import('./highlight').then(setHighlighter);
  }, [language]);
  const text = code.replace(/\n$/, '');
  let offset = 0;
  const draw = (piece: string) => {
    const start = offset;
    offset += piece.length;
    return linked(piece, spans, start);
  };
  return (
    <pre tabIndex={0}>
      <code>{highlighter?.highlight(text, language, draw) ?? draw(text)}</code>
    </pre>
  );
}

function namesIn(spans: Span[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const span of spans) {
    const name = elementOf(span)?.name.trim();
    if (name) names.set(span.reference.text, span.qualifier ? `${name} (${span.qualifier})` : name);
  }
  return names;
}

function Diagram(props: Props) {
  const drawn = useDiagram(props.code, namesIn(props.spans), room.value);
  if (drawn && 'picture' in drawn) {
    return (
      <button
        class="diagram"
        title="Open large"
        onClick={() => ask('view.openFigure', { source: drawn.source })}
      >
        <img src={drawn.picture} width={drawn.width} alt="A diagram. Open it large." />
        <Icon name="screen-full" />
      </button>
    );
  }
  return (
    <>
      <Code {...props} />
      {drawn && <p class="muted code-note">This diagram could not be drawn: {drawn.problem}</p>}
    </>
  );
}
