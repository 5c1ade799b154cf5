/** Draws Markdown as elements built from its tokens. No text is ever read as markup. */
import type { Token } from 'markdown-it';
import { Component, h, type ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { tokenText, linkTarget, parseMarkdown } from '../../../src/protocol/references/markdown';
import { withoutFileScheme } from '../../../src/protocol/references/names';
import { textRuns, type RunPosition } from '../../../src/protocol/references/textRuns';
import type { Reference } from '../../../src/protocol/transcript';
import { CodeBlock } from './CodeBlock';
import { linked, ReferenceLink } from './ReferenceLink';
import { spanFinder, type Span, type SpanFinder } from './spans';

const NONE: Reference[] = [];

interface Scope {
  references: readonly Reference[];
  find: SpanFinder;
  /** True for the last block of a text that is still streaming. */
  open: boolean;
}

export function Markdown(props: { text: string; references?: Reference[]; streaming?: boolean }) {
  const { text, references = NONE, streaming = false } = props;
  const find = useMemo(() => spanFinder(references), [references]);
  const blocks = useMemo(() => topLevelBlocks(text), [text]);
  return (
    <div class="markdown">
      {blocks.map((block, index) => (
        <Block
          key={index}
          {...block}
          references={references}
          find={find}
          open={streaming && index === blocks.length - 1}
        />
      ))}
    </div>
  );
}

interface ParsedBlock {
  source: string;
  tokens: Token[];
  positions: Map<Token, RunPosition>;
}

type BlockProps = ParsedBlock & Scope;

/** Blocks above the one that is growing are not drawn again. */
class Block extends Component<BlockProps> {
  override shouldComponentUpdate(next: BlockProps): boolean {
    const { source, find, open } = this.props;
    return next.source !== source || next.find !== find || next.open !== open;
  }

  render(): ComponentChildren {
    const { tokens, positions, find, open } = this.props;
    const lastInline = tokens.findLast((token) => token.type === 'inline');
    return nest(tokens, this.props, (token) => {
      const position = positions.get(token);
      if (!position) return <hr />;
      if (token.type === 'inline')
        return inline(token.children ?? [], position, { ...this.props, open: open && token === lastInline });
      const language = token.info.trim().split(/\s/)[0] ?? '';
      return <CodeBlock code={token.content} language={language} spans={find(position.run)} open={open} />;
    });
  }
}

function topLevelBlocks(text: string): ParsedBlock[] {
  const lines = text.split(/\r\n?|\n/);
  const tokens = parseMarkdown(text);
  const positions = textRuns(tokens);
  const blocks: ParsedBlock[] = [];
  for (const token of tokens) {
    if (token.level === 0 && token.nesting !== -1) {
      blocks.push({ source: lines.slice(...(token.map ?? [])).join('\n'), tokens: [], positions });
    }
    blocks.at(-1)?.tokens.push(token);
  }
  return blocks;
}

/** Turns a flat run of opening, closing and leaf tokens into a tree. */
function nest(tokens: Token[], scope: Scope, leaf: (token: Token, inLink: boolean) => ComponentChildren) {
  const root: ComponentChildren[] = [];
  const stack: { token: Token; children: ComponentChildren[] }[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      stack.push({ token, children: [] });
      continue;
    }
    const closed = token.nesting === -1 ? stack.pop() : undefined;
    const inLink = stack.some((open) => open.token.type === 'link_open' && isLive(open.token, scope));
    const node = closed ? container(closed.token, closed.children, scope) : leaf(token, inLink);
    (stack.at(-1)?.children ?? root).push(node);
  }
  return root;
}

function container(token: Token, children: ComponentChildren[], scope: Scope): ComponentChildren {
  if (token.hidden) return children;
  switch (token.type) {
    case 'link_open': {
      const { href, reference } = targetOf(token, scope);
      if (reference) return <ReferenceLink reference={reference}>{children}</ReferenceLink>;
      return href ? h('a', { href, title: href }, children) : children;
    }
    case 'table_open':
      return (
        <div class="table" tabIndex={0}>
          <table>{children}</table>
        </div>
      );
    case 'heading_open':
      // An answer's headings all sit directly under the page's own.
      return h('h2', { class: token.tag }, children);
    case 'ordered_list_open':
      return h('ol', { start: Number(token.attrGet('start') ?? 1) }, children);
    default:
      return h(token.tag, { class: /right|center/.exec(String(token.attrGet('style')))?.[0] }, children);
  }
}

/** Only a web address or a checked reference makes a link; `javascript:`, `command:` and the like stay text. */
function targetOf(link: Token, scope: Scope): { href?: string; reference?: Reference } {
  const href = String(link.attrGet('href'));
  if (/^https?:\/\//i.test(href)) return { href };
  const written = withoutFileScheme(linkTarget(link));
  return { reference: scope.references.find(({ text }) => text === written) };
}

function isLive(link: Token, scope: Scope): boolean {
  const { href, reference } = targetOf(link, scope);
  return href !== undefined || reference !== undefined;
}

function inline(tokens: Token[], { run, offset }: RunPosition, scope: Scope): ComponentChildren {
  // A name at the very end of a streaming text may yet grow into another.
  const isSettled = (span: Span) => !scope.open || !/^[./-]?$/.test(run.text.slice(span.end, span.end + 2));
  const spans = scope.find(run).filter(isSettled);
  let end = offset;
  return nest(tokens, scope, (token, inLink) => {
    const start = end;
    end += tokenText(token).length;
    const usable = inLink ? spans.filter(({ reference }) => !reference.found) : spans;
    if (token.type.endsWith('break')) return <br />;
    if (token.type === 'image')
      return <span class="muted">[image{token.content && `: ${token.content}`}]</span>;
    const drawn = linked(token.content, usable, start);
    return token.type === 'code_inline' ? <code>{drawn}</code> : drawn;
  });
}
