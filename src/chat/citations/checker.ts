/** Holds the ids, relations and paths of a text against the model and the workspace. */
import { setImmediate } from 'node:timers/promises';
import type { Token } from 'markdown-it';
import { errorMessage } from '../../base/errors';
import type { Log } from '../../base/log';
import { count } from '../../base/text';
import { isUuid } from '../../base/uuid';
import { parseMarkdown } from '../../protocol/references/markdown';
import {
  elementFor,
  elementsAt,
  mentionsIn,
  relationsOf,
  relationText,
  type ArrowMention,
  type ReferenceLookup,
} from '../../protocol/references/mentions';
import { nameOfLinkTarget, type Name } from '../../protocol/references/names';
import { plainRun, textRuns, type TextRun } from '../../protocol/references/textRuns';
import type { Reference, UncheckedReference } from '../../protocol/transcript';
import type { ModelService } from '../../service/modelService';
import type { WorkspaceFiles } from '../context/workspaceFiles';
import { FileChecker, type FileVerdict } from './fileChecker';
import { ModelVerdicts } from './modelVerdicts';

/** Each distinct reference, in the order of the text. */
export interface CheckResult {
  references: Reference[];
  unchecked: UncheckedReference[];
}

/** Stands for the references of a text whose check failed. */
export const WHOLE_ANSWER = 'Every reference in this answer';

type Mention = Name | ArrowMention;

/** Each costs a look at the disk. No real answer comes near it. */
const MAX_PATHS = 5000;
const MAX_PATHS_AT_ONCE = 100;
/** How much text is read before the host's other work gets a turn. */
const STEP_LENGTH = 8000;

export class ReferenceChecker {
  private verdicts: ModelVerdicts;
  private fileChecker: FileChecker;

  constructor(
    private readonly model: ModelService,
    private readonly files: WorkspaceFiles,
    private readonly log: Log,
  ) {
    this.verdicts = new ModelVerdicts(model);
    this.fileChecker = new FileChecker(files);
  }

  /** Verdicts are remembered while an answer streams. This drops them, as the agent may have changed things. */
  forget(): void {
    this.verdicts = new ModelVerdicts(this.model);
    this.fileChecker = new FileChecker(this.files);
  }

  /** Checks Markdown, or its tokens. It never rejects: a check that fails is reported as not checked. */
  async check(markdown: string | Token[]): Promise<CheckResult> {
    try {
      const tokens = typeof markdown === 'string' ? parseMarkdown(markdown) : markdown;
      const runs = new Set([...textRuns(tokens).values()].map(({ run }) => run));
      return await this.judge(await collectMentions(runs));
    } catch (error) {
      this.log.warn(`Could not check an answer's references: ${errorMessage(error)}`);
      const reason = `The check failed: ${errorMessage(error)}`;
      return { references: [], unchecked: [{ text: WHOLE_ANSWER, reason }] };
    }
  }

  /** For plain text that came from the model itself, which needs links but no judgement. It never rejects. */
  async linksIn(text: string): Promise<Reference[]> {
    try {
      const names = (await collectMentions([plainRun(text)])).filter(isName);
      const { references } = await this.judge(names.map((name) => ({ ...name, claim: undefined })));
      return references.filter(({ found }) => found);
    } catch (error) {
      this.log.warn(`Could not link a result's references: ${errorMessage(error)}`);
      return [];
    }
  }

  private async judge(mentions: Mention[]): Promise<CheckResult> {
    const { verdicts } = this;
    const names = mentions.filter(isName);
    const arrows = mentions.filter(isArrow);
    const arrowEnds = arrows.flatMap(({ left, right }) => [...left, ...right]);
    await verdicts.judgeIds([...names, ...arrowEnds].flatMap(({ ids }) => ids));
    const lookup: ReferenceLookup = (text) => verdicts.element(text);
    await verdicts.judgeRelations(arrows.flatMap((arrow) => relationsOf(arrow, lookup).flat()));

    const paths = names.filter((name) => name.paths.length > 0 && !elementFor(name, lookup));
    const fileVerdicts = await this.checkFiles(paths);
    const results = mentions.map((mention) =>
      isArrow(mention)
        ? arrowResult(mention, verdicts)
        : nameResult(mention, lookup, fileVerdicts.get(mention)),
    );
    const unchecked = results.flatMap((result) => result.unchecked);
    if (paths.length > MAX_PATHS) {
      const text = count(paths.length - MAX_PATHS, 'more possible path');
      unchecked.push({ text, reason: `DrBot looks for ${MAX_PATHS} paths in one text.` });
    }
    return {
      references: distinct(results.flatMap((result) => result.references)),
      unchecked: distinct(unchecked),
    };
  }

  private async checkFiles(names: Name[]): Promise<Map<Name, FileVerdict>> {
    const claimsFirst = names.toSorted((a, b) => Number(b.claim === 'firm') - Number(a.claim === 'firm'));
    const waiting = claimsFirst.slice(0, MAX_PATHS);
    const checked = new Map<Name, FileVerdict>();
    while (waiting.length > 0) {
      const batch = waiting.splice(0, MAX_PATHS_AT_ONCE);
      await Promise.all(batch.map(async (name) => checked.set(name, await this.fileChecker.check(name))));
    }
    await this.verdicts.judgeSymbols([...checked.values()].flatMap(({ symbol }) => symbol ?? []));
    for (const [name, verdict] of checked) checked.set(name, this.verdicts.withSymbol(verdict));
    return checked;
  }
}

/** Keeps the first place and the last value of each text. */
export function distinct<Item extends { text: string }>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [item.text, item])).values()];
}

const isArrow = (mention: Mention): mention is ArrowMention => 'pointsLeft' in mention;
const isName = (mention: Mention): mention is Name => !isArrow(mention);

/** Every arrow and each distinct name, in the order of the text. */
async function collectMentions(runs: Iterable<TextRun>): Promise<Mention[]> {
  const mentions: Mention[] = [];
  const seen = new Set<string>();
  const add = (mention: Mention) => {
    if (isName(mention)) {
      const key = JSON.stringify([mention.ids, mention.paths, mention.place, mention.isPartial]);
      if (mention.isPlainWord || seen.has(key)) return;
      seen.add(key);
    }
    mentions.push(mention);
  };
  let readSincePause = 0;
  for (const run of runs) {
    const inRun: Mention[] = run.linkTargets.flatMap((link) => nameOfLinkTarget(link) ?? []);
    for (const { names, arrows, start, end } of mentionsIn(run)) {
      inRun.push(...names, ...arrows);
      readSincePause += end - start;
      if (readSincePause < STEP_LENGTH) continue;
      readSincePause = 0;
      await setImmediate();
    }
    inRun.sort((a, b) => a.start - b.start).forEach(add);
  }
  return mentions;
}

function nameResult(name: Name, lookup: ReferenceLookup, file: FileVerdict = {}): CheckResult {
  const element = elementFor(name, lookup);
  if (element && !element.found && name.place === 'codeBlock' && isUuid(element.text)) {
    const reason = 'No element has this UUID, but in code it may stand for something else.';
    return { references: [], unchecked: [{ text: element.text, reason }] };
  }
  const reference = element ?? file.reference;
  return { references: reference ? [reference] : [], unchecked: file.unchecked ? [file.unchecked] : [] };
}

function arrowResult(arrow: ArrowMention, verdicts: ModelVerdicts): CheckResult {
  const lookup: ReferenceLookup = (text) => verdicts.element(text);
  const { left, right } = elementsAt(arrow, lookup);
  const links = relationsOf(arrow, lookup).flatMap((readings): Reference[] => {
    const held = readings.find((reading) => verdicts.hasLink(reading));
    const relation = held ?? readings[0];
    return relation
      ? [{ kind: 'link', text: relationText(relation), found: held !== undefined, ...relation }]
      : [];
  });
  if (arrow.isCell) {
    const reason = 'The model has no such link, but the word between the two may not be meant as one.';
    const missing = links.filter(({ found }) => !found);
    return {
      references: links.filter(({ found }) => found),
      unchecked: missing.map(({ text }) => ({ text, reason })),
    };
  }
  if (links.length > 0) {
    // An id that is a plain word has been passed over as a name.
    const elements = (ids: string[]) => ids.flatMap((id) => lookup(id) ?? []);
    return { references: [...elements(left.slice(0, 1)), ...links, ...elements(right)], unchecked: [] };
  }
  const knownEnds = Number(left.length > 0) + Number(right.length > 0);
  if (arrow.predicate === undefined) {
    const text = `${left[0] ?? ''} → ${right[0] ?? ''}`;
    return {
      references: [],
      unchecked: knownEnds === 2 ? [{ text, reason: 'DrBot reads no predicate on this arrow.' }] : [],
    };
  }
  const isRelation = knownEnds > 0 || /--.+-->|<--.+--|> ?\|.+\||\.->/.test(arrow.excerpt);
  const reason = 'The arrow does not have an id at each end.';
  return { references: [], unchecked: isRelation ? [{ text: arrow.excerpt, reason }] : [] };
}
