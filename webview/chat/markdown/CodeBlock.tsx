import { useSignal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { errorMessage } from '../../../src/base/errors';
import { IconButton } from '../../shared/controls';
import { CopyButton } from '../CopyButton';
import { linked } from './ReferenceLink';
import type { Span } from './spans';
import { themeChanges } from './theme';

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
  const [drawn, setDrawn] = useState<{ picture: string; width: number } | { problem: string }>();
  const theme = themeChanges.value;
  useEffect(() => {
    import('./mermaid')
      .then(({ draw }) => draw(props.code))
      .then(setDrawn, (error: unknown) => setDrawn({ problem: errorMessage(error).split('\n')[0] ?? '' }));
  }, [props.code, theme]);
  if (drawn && 'picture' in drawn) {
    // A wide diagram shrinks only as far as it can be read, and then scrolls.
    const style = { maxWidth: `max(100%, ${drawn.width * 0.7}px)` };
    return (
      <div class="diagram" tabIndex={0}>
        <img
          src={drawn.picture}
          width={drawn.width}
          style={style}
          alt="A diagram. Its source describes it."
        />
      </div>
    );
  }
  return (
    <>
      <Code {...props} />
      {drawn && <p class="muted code-note">This diagram could not be drawn: {drawn.problem}</p>}
    </>
  );
}
