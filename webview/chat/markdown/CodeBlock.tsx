import { useSignal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { Icon, IconButton } from '../../shared/controls';
import { ask } from '../connection';
import { CopyButton } from '../CopyButton';
import { linked } from './ReferenceLink';
import type { Span } from './spans';
import { useDiagram } from './useDiagram';

interface Props {
  code: string;
  language: string;
  spans: Span[];
  /** True while more of the block may come. */
  open: boolean;
}

export function CodeBlock(props: Props) {
  const { code, language, open } = props;
  const showSource = useSignal(false);
  const isDiagram = language === 'mermaid' && !open;
  return (
    <div class="code-block">
      <div class="code-head">
        <span class="ellipsis">{language}</span>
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

function Diagram(props: Props) {
  const drawn = useDiagram(props.code);
  if (drawn && 'picture' in drawn) {
    return (
      <button
        class="diagram"
        title="Open large"
        onClick={() => ask('view.openFigure', { source: props.code })}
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
