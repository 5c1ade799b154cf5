/** The view of one result, which grows as the user asks for more of it. */
import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { errorMessage } from '../../../src/base/errors';
import { FIRST_VIEW_SIZE, MAX_VIEW_SIZE, type ResultView } from '../../../src/protocol/resultView';
import type { Reference } from '../../../src/protocol/transcript';
import { here, host } from '../connection';

interface Loaded {
  view?: ResultView;
  references: Reference[];
}

interface ViewState extends Loaded {
  /** The most rows that a group of `view` holds. */
  size: number;
  isLoading: boolean;
  /** Why the last request gave no view. */
  fault?: string;
  /** What sets `view` apart from the entry that it is drawn for. */
  caveat?: string;
}

export interface ResultViewState extends ViewState {
  loadMore: () => void;
  /** The view with all its rows, which are not drawn. It rejects if they are no longer those of `view`. */
  fetchWhole: () => Promise<ResultView>;
}

const GROWTH = 4;
const OUT_OF_DATE = 'The query gives another result now.';
const NOT_AS_READ = 'This is the result now, which differs from what the agent read.';

/** Without a `stored` view, it asks the host for the first one. */
export function useResultView(entryId: string, stored?: Loaded): ResultViewState {
  const state = useSignal<ViewState>({
    references: [],
    ...stored,
    size: FIRST_VIEW_SIZE,
    isLoading: !stored,
  });

  const request = (size: number) => host.request('chat.resultView', { ...here(), entry_id: entryId, size });

  const load = async (size: number) => {
    const before = { ...state.value, isLoading: false };
    state.value = { ...before, isLoading: true };
    try {
      const { view, references, differs } = await request(size);
      // A stored result is what goes to the agent, so another one must not take its place.
      if (!view || (differs && stored)) state.value = { ...before, fault: OUT_OF_DATE };
      else
        state.value = { view, references, size, isLoading: false, caveat: differs ? NOT_AS_READ : undefined };
    } catch (error) {
      state.value = { ...before, fault: errorMessage(error) };
    }
  };

  useEffect(() => {
    if (!stored) void load(FIRST_VIEW_SIZE);
  }, []);

  const loadMore = () => {
    if (!state.value.isLoading) void load(Math.min(state.value.size * GROWTH, MAX_VIEW_SIZE));
  };
  const fetchWhole = async () => {
    const { view, differs } = await request(MAX_VIEW_SIZE);
    if (view && (!differs || state.value.caveat !== undefined)) return view;
    state.value = { ...state.value, fault: OUT_OF_DATE };
    throw new Error('the query gives another result now');
  };
  return { ...state.value, loadMore, fetchWhole };
}
