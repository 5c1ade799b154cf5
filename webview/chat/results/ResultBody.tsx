/** Draws a result from its data where it has a view, and from its text otherwise. */
import { isRecord } from '../../../src/base/collections';
import { tableFromText, type ResultView } from '../../../src/protocol/resultView';
import type { Reference, ToolEntry } from '../../../src/protocol/transcript';
import { QueryText } from '../entries/QueryText';
import { TableResult } from './TableResult';

interface ResultBodyProps {
  entryId: string;
  text: string;
  view: ResultView | undefined;
  references?: Reference[];
}

export function ResultBody({ entryId, text, view, references }: ResultBodyProps) {
  switch (view?.kind) {
    case 'table':
      return <TableResult entryId={entryId} table={view} references={references} />;
    case undefined:
      return <QueryText text={text} references={references} />;
  }
}

/** The view of a query that an agent ran, whose entry holds only the input and the text. */
export function viewOfToolCall({ input, result, state }: ToolEntry): ResultView | undefined {
  if (state !== 'done' || result === undefined || !isRecord(input)) return undefined;
  return typeof input.statement === 'string' ? tableFromText(result, input.statement) : undefined;
}
