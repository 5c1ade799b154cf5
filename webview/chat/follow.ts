/** Keeps a scroller at its end while content grows, until the reader scrolls up. */
import { useSignal } from '@preact/signals';
import { useCallback, useEffect, useMemo, useRef } from 'preact/hooks';

/** Zoom makes scroll positions fractional. */
const SLACK = 2;
const RESULT_MARGIN = 8;

interface Position {
  scrollTop: number;
  lastEntry: Element | undefined;
  /** Where the last entry starts, in the window. */
  entryTop: number;
}

export function useFollow() {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useSignal(true);
  const lastPosition = useRef<Position | undefined>(undefined);

  const { follow, notice, observer } = useMemo(() => {
    const follow = () => {
      following.value = true;
      if (!scroller.current) return;
      scroller.current.scrollTop = Math.max(scroller.current.scrollTop, followedTop(scroller.current));
      lastPosition.current = readPosition(scroller.current);
    };
    const notice = () => {
      if (!scroller.current) return;
      const { scrollTop, scrollHeight, clientHeight } = scroller.current;
      if (scrollHeight - scrollTop - clientHeight <= SLACK) following.value = true;
      else if (hasScrolledUp(scroller.current, lastPosition.current)) following.value = false;
      lastPosition.current = readPosition(scroller.current);
    };
    const observer = new ResizeObserver(() => {
      notice();
      if (following.peek()) follow();
    });
    return { follow, notice, observer };
  }, [following]);

  useEffect(() => {
    const element = scroller.current;
    // A smooth scroll starts slowly enough for the next word to undo it; the wheel shows the intent at once.
    const wheel = (event: WheelEvent) => {
      if (event.deltaY < 0 && element && element.scrollTop > 0) following.value = false;
    };
    // What the reader unfolds must stay where it is, and not be pushed up by its own content.
    const click = ({ target }: MouseEvent) => {
      if (target instanceof Element && target.closest('summary, .show-more')) following.value = false;
    };
    element?.addEventListener('click', click);
    element?.addEventListener('scroll', notice, { passive: true });
    element?.addEventListener('wheel', wheel, { passive: true });
    return () => observer.disconnect();
  }, [following, notice, observer]);

  const content = useCallback(
    (element: HTMLElement | null) => {
      if (!element?.parentElement) return;
      observer.observe(element);
      observer.observe(element.parentElement);
    },
    [observer],
  );
  const scrollToEnd = () => {
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    follow();
  };
  return { scroller, content, following, follow, scrollToEnd };
}

function readPosition(scroller: HTMLElement): Position {
  const children = [...(scroller.firstElementChild?.children ?? [])];
  const lastEntry = children.findLast((child) => !child.matches('.progress, .queued, .queue-paused'));
  return { scrollTop: scroller.scrollTop, lastEntry, entryTop: lastEntry?.getBoundingClientRect().top ?? 0 };
}

/** The browser also lowers scrollTop when an earlier entry shrinks, but then nothing on screen moves down. */
function hasScrolledUp(scroller: HTMLElement, before: Position | undefined): boolean {
  if (!before?.lastEntry?.isConnected) return false;
  if (scroller.scrollTop >= before.scrollTop - 1) return false;
  return before.lastEntry.getBoundingClientRect().top > before.entryTop + 1;
}

/** A result or proposal that is taller than the view is shown from its top, and not from its end. */
function followedTop(scroller: HTMLElement): number {
  const last = scroller.firstElementChild?.lastElementChild;
  if (!last?.matches('.query:not(.fallback), .proposal')) return scroller.scrollHeight;
  return (
    scroller.scrollTop +
    last.getBoundingClientRect().top -
    scroller.getBoundingClientRect().top -
    RESULT_MARGIN
  );
}
