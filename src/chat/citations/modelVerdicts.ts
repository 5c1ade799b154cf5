/** Asks the model service about ids, relations and symbols in batches, and about each only once. */
import { relationText, type Relation } from '../../protocol/references/mentions';
import type { Reference } from '../../protocol/transcript';
import type { IdVerdict, SymbolInFile, SymbolVerdict } from '../../service/lookups/citations';
import type { ModelService } from '../../service/modelService';
import type { FileVerdict } from './fileChecker';

const symbolKey = ({ file, symbol }: SymbolInFile) => `${file}\n${symbol}`;

export class ModelVerdicts {
  private readonly ids = new Map<string, IdVerdict | undefined>();
  private readonly links = new Map<string, boolean | undefined>();
  private readonly symbols = new Map<string, SymbolVerdict | undefined>();

  constructor(private readonly model: ModelService) {}

  judgeIds(ids: string[]): Promise<void> {
    return fill(this.ids, ids, String, (batch) => this.model.lookup('judgeIds', batch));
  }

  judgeRelations(relations: Relation[]): Promise<void> {
    return fill(this.links, relations, relationText, (batch) => this.model.lookup('judgeRelations', batch));
  }

  judgeSymbols(symbols: SymbolInFile[]): Promise<void> {
    return fill(this.symbols, symbols, symbolKey, (batch) => this.model.lookup('judgeSymbols', batch));
  }

  /** Returns undefined for text that neither is an id nor sets out to be one. */
  element(text: string): Reference | undefined {
    const verdict = this.ids.get(text);
    return verdict && { kind: 'element', text, ...verdict };
  }

  hasLink(relation: Relation): boolean {
    return this.links.get(relationText(relation)) === true;
  }

  /** Completes the verdict on a file with that on its symbol. */
  withSymbol(file: FileVerdict): FileVerdict {
    const { reference } = file;
    const verdict = file.symbol && this.symbols.get(symbolKey(file.symbol));
    if (!reference || !verdict) return file;
    if (verdict.state === 'found')
      return { reference: { ...reference, line: reference.line ?? verdict.line } };
    if (verdict.state === 'missing')
      return { reference: { ...reference, found: false, reason: verdict.reason } };
    return { reference, unchecked: { text: reference.text, reason: verdict.reason } };
  }
}

async function fill<Item, Verdict>(
  known: Map<string, Verdict | undefined>,
  items: Item[],
  keyOf: (item: Item) => string,
  judge: (items: Item[]) => Promise<Verdict[]>,
): Promise<void> {
  const unknown = new Map(items.filter((item) => !known.has(keyOf(item))).map((item) => [keyOf(item), item]));
  if (unknown.size === 0) return;
  const verdicts = await judge([...unknown.values()]);
  [...unknown.keys()].forEach((key, index) => known.set(key, verdicts[index]));
}
