/** Decides where a lost source reference should point, where the evidence leaves no doubt. */
import type { LostSource } from '../../analysis/lostSources';
import { shortSha } from '../../analysis/lostSourceText';
import type { ModelContext } from '../../analysis/modelContext';
import { sourceStatuses, type SourceReference, type SourceStatus } from '../../analysis/sourceStates';
import { stemOf } from '../../base/fileNames';
import type { SymbolHistory } from './symbolHistory';

export interface SourceRepair {
  reference: SourceReference;
  /** Why it is right, as a sentence. */
  evidence: string;
}

/** Names so common that two things which share one need not be related. */
const COMMON_NAME =
  /^(index|main|mod|lib|__init__|readme|app|utils?|helpers?|types|constants|config|settings|models?|views?|routes?|router|handler|logger|run|init|setup|start|props|tests?|src|docs)$/i;

/** Returns undefined where any repair would be a guess. */
export async function repairSource(
  context: ModelContext,
  history: SymbolHistory,
  lost: LostSource,
): Promise<SourceRepair | undefined> {
  const inPlace =
    lost.status.state === 'file-gone'
      ? await followFile(context, history, lost)
      : await correctSymbol(history, lost, lost.status);
  return (
    inPlace ??
    (await followSymbol(history, lost)) ??
    (await followRename(history, lost, lost.status)) ??
    (await dropFileName(history, lost, lost.status))
  );
}

async function followFile(
  context: ModelContext,
  history: SymbolHistory,
  lost: LostSource,
): Promise<SourceRepair | undefined> {
  const { source, move, removedBy, wasTracked } = lost;
  if (!move || move.evidence === 'similar') return undefined;
  const { symbol } = source;
  const inCommit = removedBy ? `, in commit ${shortSha(removedBy)}` : '';
  const evidence = {
    git: `git shows that ${source.file} moved to ${move.to}${inCommit}.`,
    name: `${source.file} is gone, and ${move.to} is the only one of that name.`,
    spelling: `${source.file} does not exist, and ${move.to} differs from it only in spelling.`,
  }[move.evidence];

  // A file that stood beside the old one all along is a namesake.
  if (move.evidence !== 'git' && wasTracked && (await history.existedBefore(lost, { file: move.to })))
    return undefined;
  if (symbol === undefined) {
    const isWeakMatch = move.evidence === 'name' && COMMON_NAME.test(stemOf(move.to));
    return isWeakMatch ? undefined : { reference: { file: move.to }, evidence };
  }
  const status = await statusOf(context, { file: move.to, symbol });
  if (status.state === 'ok')
    return {
      reference: { file: move.to, symbol },
      evidence: `${evidence} It has ${symbol} at line ${status.line}.`,
    };
  if (move.evidence === 'name') return undefined;
  if (status.state === 'unverified') return { reference: { file: move.to, symbol }, evidence };
  const further =
    (await correctSymbol(history, lost, status)) ??
    (await renamedWithFile(context, source, move.to)) ??
    (await followRename(history, lost, status)) ??
    (lost.definedIn ? undefined : await dropFileName(history, lost, status));
  return further && { ...further, evidence: `${evidence} ${further.evidence}` };
}

/** A typo, or the same name in another style or under another parent. */
async function correctSymbol(
  history: SymbolHistory,
  lost: LostSource,
  { file, symbol, nearest }: SourceStatus,
): Promise<SourceRepair | undefined> {
  const isInherited = lost.mayBeInherited === true || lost.definedIn?.inheritedAs !== undefined;
  if (!nearest || nearest.likeness === 'similar' || isInherited) return undefined;
  const reference = { file, symbol: nearest.name };
  if (await wereBothInCode(history, lost, reference)) return undefined;
  return {
    reference,
    evidence: `${file} has no ${symbol}, and has ${nearest.name} at line ${nearest.line}.`,
  };
}

/** The same lines under a new name. Where the old name is defined elsewhere, either could be meant. */
async function followRename(
  history: SymbolHistory,
  lost: LostSource,
  { file, symbol, state }: SourceStatus,
): Promise<SourceRepair | undefined> {
  if (state !== 'symbol-gone' || lost.definedIn) return undefined;
  const renamed = await history.renamedTo(lost, file);
  return (
    renamed && {
      reference: { file, symbol: renamed.name },
      evidence: `git shows that ${symbol} became ${renamed.name}, at ${file}:${renamed.line}, with much the same lines.`,
    }
  );
}

/** `Cart` in Cart.ts has become `Basket` in Basket.ts. */
async function renamedWithFile(
  context: ModelContext,
  old: SourceReference,
  file: string,
): Promise<SourceRepair | undefined> {
  if (old.symbol?.toLowerCase() !== stemOf(old.file).toLowerCase()) return undefined;
  const status = await statusOf(context, { file, symbol: stemOf(file) });
  const isSame = status.nearest?.likeness === 'same';
  const symbol = status.state === 'ok' ? stemOf(file) : isSame ? status.nearest?.name : undefined;
  if (symbol === undefined) return undefined;
  return {
    reference: { file, symbol },
    evidence: `${old.symbol} was named for its file, and ${symbol} is now.`,
  };
}

async function followSymbol(history: SymbolHistory, lost: LostSource): Promise<SourceRepair | undefined> {
  const { source, status, definedIn } = lost;
  if (!definedIn || source.symbol === undefined) return undefined;
  const reference = { file: definedIn.file, symbol: definedIn.inheritedAs ?? source.symbol };
  const site = `${definedIn.file}:${definedIn.line}`;
  if (status.importedFrom !== undefined)
    return {
      reference,
      evidence: `${source.file} only imports ${source.symbol}, which is defined at ${site}.`,
    };
  if (COMMON_NAME.test(source.symbol) || (await wereBothInCode(history, lost, reference))) return undefined;
  if (definedIn.inheritedAs !== undefined)
    return {
      reference,
      evidence: `${source.symbol} is inherited from ${definedIn.inheritedAs}, at ${site}.`,
    };
  const fault = status.state === 'file-gone' ? 'is gone' : `has no ${source.symbol}`;
  return {
    reference,
    evidence: `${source.file} ${fault}, and the only definition of ${source.symbol} is at ${site}.`,
  };
}

/** A symbol that only ever repeated the file's name meant the whole file. */
async function dropFileName(
  history: SymbolHistory,
  lost: LostSource,
  { file, symbol, namesFile }: SourceStatus,
): Promise<SourceRepair | undefined> {
  if (!namesFile || (await history.existedBefore(lost, lost.source))) return undefined;
  return {
    reference: { file },
    evidence: `${symbol} is the name of ${file} and of nothing in it, so the whole file is meant.`,
  };
}

/** Two things that existed side by side are not one thing renamed or moved. */
async function wereBothInCode(
  history: SymbolHistory,
  lost: LostSource,
  candidate: SourceReference,
): Promise<boolean> {
  if (!(await history.existedBefore(lost, candidate))) return false;
  return lost.wasTracked === true || history.existedBefore(lost, lost.source);
}

async function statusOf(context: ModelContext, reference: SourceReference): Promise<SourceStatus> {
  const statuses = await sourceStatuses(context, [reference]);
  return statuses.get(reference) ?? { ...reference, state: 'unverified' };
}
