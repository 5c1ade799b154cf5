import { Component, createRef, type ComponentChildren } from 'preact';

/** One end of a selection: a count of characters if it is inside the component, else the node itself. */
type End = number | [Node, number];

/** Redrawing replaces text nodes, which drops a selection in them. This puts it back on the same characters. */
export class KeepSelection extends Component<{ class: string; children: ComponentChildren }> {
  private readonly root = createRef<HTMLDivElement>();
  private ends: [End, End] | undefined;

  override componentDidUpdate(): void {
    const root = this.root.current;
    if (!this.ends || !root) return;
    const [anchor, focus] = this.ends;
    getSelection()?.setBaseAndExtent(...place(root, anchor), ...place(root, focus));
  }

  render(): ComponentChildren {
    // Rendering comes before any change to the children's nodes.
    this.ends = this.root.current ? selectionIn(this.root.current) : undefined;
    return (
      <div class={this.props.class} ref={this.root}>
        {this.props.children}
      </div>
    );
  }
}

function selectionIn(root: Element): [End, End] | undefined {
  const selection = getSelection();
  if (!selection?.anchorNode || !selection.focusNode || selection.isCollapsed) return undefined;
  if (!root.contains(selection.anchorNode) && !root.contains(selection.focusNode)) return undefined;
  const end = (node: Node, offset: number): End => {
    if (!root.contains(node)) return [node, offset];
    const before = new Range();
    before.setStart(root, 0);
    before.setEnd(node, offset);
    return before.toString().length;
  };
  return [end(selection.anchorNode, selection.anchorOffset), end(selection.focusNode, selection.focusOffset)];
}

function place(root: Element, end: End): [Node, number] {
  if (typeof end !== 'number') return end;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  let left = end;
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const length = node.nodeValue?.length ?? 0;
    if (left <= length) return [node, left];
    left -= length;
  }
  return [root, root.childNodes.length];
}
