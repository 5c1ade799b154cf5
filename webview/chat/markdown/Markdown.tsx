/** Draws Markdown as elements built from its tokens. No text is ever read as markup. */
import type { Token } from 'markdown-it';
import { Component, h, type ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { tokenText, linkTarget, parseMarkdown } from '../../../src/protocol/references/markdown';
import { withoutFileScheme } from '../../../src/protocol/references/names';
import { textRuns, type RunPosition, type TextRun } from '../../../src/protocol/references/textRuns';
import type { Reference } from '../../../src/protocol/transcript';
import { CodeBlock } from './CodeBlock';
import { linked, MarkdownLink } from './ReferenceLink';
import { spanFinder, type Span, type SpanFinder } from './spans';
import { layOutTables, type TableLayout } from './tables';
import { takeTaskMarkers } from './tasks';
import { withoutOpenCode } from './unfinished';

const NONE: Reference[] = [];

interface Scope {
  references: readonly Reference[];
  attributes: TableLayout['attributes'];
}

export function Markdown(props: {
  text: string;
  references?: Reference[];
  streaming?: boolean;
  isChecked?: boolean;
}) {
  const { references = NONE, streaming = false } = props;
  const text = streaming ? withoutOpenCode(props.text) : props.text;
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
          awaitsVerdicts={streaming && props.isChecked === true}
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
  tasks: Map<Token, boolean>;
}

interface BlockProps extends ParsedBlock {
  references: readonly Reference[];
  find: SpanFinder;
  /** True while the host is still checking the text's ids. */
  awaitsVerdicts: boolean;
  /** True for the last block of a text that is still streaming. */
  open: boolean;
}

/** Blocks above the one that is growing are not drawn again. */
class Block extends Component<BlockProps> {
  override shouldComponentUpdate(next: BlockProps): boolean {
    const { source, find, awaitsVerdicts, open } = this.props;
    return (
      next.source !== source ||
      next.find !== find ||
      next.awaitsVerdicts !== awaitsVerdicts ||
      next.open !== open
    );
  }

  render(): ComponentChildren {
    const { tokens, positions, tasks, references, find, awaitsVerdicts, open } = this.props;
    const lastInline = tokens.findLast((token) => token.type === 'inline');
    const growing = open && lastInline ? positions.get(lastInline)?.run : undefined;
    const spansOf = (run: TextRun) => find(run, { awaitsVerdicts, isGrowing: run === growing });
    const tables = layOutTables(tokens, positions, spansOf, open);
    const scope = { references, attributes: tables.attributes };
    const drawn = tokens.filter((token) => !tables.omitted.has(token));
    return nest(drawn, scope, (token) => {
      const position = positions.get(token);
      if (!position) return <hr />;
      const { run, offset } = position;
      if (token.type !== 'inline') {
        const language = token.info.trim().split(/\s/)[0] ?? '';
        return <CodeBlock code={token.content} language={language} spans={find(run)} open={open} />;
      }
      const text = inline(token.children ?? [], offset, tables.spans.get(run) ?? spansOf(run), scope);
      const isDone = tasks.get(token);
      if (isDone === undefined) return text;
      return [
        <input
          class="task"
          type="checkbox"
          disabled
          checked={isDone}
          aria-label={isDone ? 'Done' : 'To do'}
        />,
        text,
      ];
    });
  }
}

function topLevelBlocks(text: string): ParsedBlock[] {
  const lines = text.split(/\r\n?|\n/);
  const tokens = parseMarkdown(text);
  const tasks = takeTaskMarkers(tokens);
  const positions = textRuns(tokens);
  const blocks: ParsedBlock[] = [];
  for (const token of tokens) {
    if (token.level === 0 && token.nesting !== -1) {
      blocks.push({ source: lines.slice(...(token.map ?? [])).join('\n'), tokens: [], positions, tasks });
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
  // Emphasis or a link may hold nothing but a repeated name.
  const isInline = token.tag === 'a' || token.tag === 'em' || token.tag === 'strong';
  if (isInline && children.flat().every((child) => child === null)) return null;
  switch (token.type) {
    case 'link_open': {
      const { href, reference } = targetOf(token, scope);
      if (reference)
        return (
          <MarkdownLink reference={reference} among={scope.references}>
            {children}
          </MarkdownLink>
        );
      return href ? h('a', { href, title: href }, children) : children;
    }
    case 'table_open':
      return (
        <div class="table" tabIndex={0} {...scope.attributes.get(token)}>
          <table>{children}</table>
        </div>
      );
    case 'heading_open':
      // An answer's headings all sit directly under the page's own.
      return h('h2', { class: token.tag }, children);
    case 'ordered_list_open':
      return h('ol', { start: Number(token.attrGet('start') ?? 1) }, children);
    default: {
      const alignment = /right|center/.exec(String(token.attrGet('style')))?.[0];
      return h(token.tag, { class: alignment, ...scope.attributes.get(token) }, children);
    }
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

function inline(tokens: Token[], offset: number, spans: Span[], scope: Scope): ComponentChildren {
  let end = offset;
  return nest(tokens, scope, (token, inLink) => {
    const start = end;
    end += tokenText(token).length;
    if (token.type.endsWith('break')) return <br />;
    if (token.type === 'image')
      return <span class="muted">[image{token.content && `: ${token.content}`}]</span>;
    const drawn = linked(token.content, spans, start, inLink);
    if (token.type !== 'code_inline') return drawn;
    // Names and predicates are prose, though they stand for code.
    const inCode = spans.filter((span) => span.start < end && start < span.end);
    const isProse = inCode.length > 0 && inCode.every(({ words }) => words !== undefined);
    return isProse ? drawn : <code>{drawn}</code>;
  });
}
