/** Holds the ids, relations and paths of a text against the model and the workspace. */
import { setImmediate } from 'node:timers/promises';
import { errorMessage } from '../../base/errors';
import type { Log } from '../../base/log';
import type { Reference } from '../../protocol/transcript';
import type { Verdict } from '../../service/lookups/citations';
import type { ModelService } from '../../service/modelService';
import type { WorkspaceFiles } from '../context/workspaceFiles';
import { mentionsIn, splitLine, type Mention, type Name } from './mentions';

/** Each may cost a look at the disk. No real answer comes near it. */
const MAX_MENTIONS = 5000;
/** How much text is read before the host's other work gets a turn. */
const STEP_LENGTH = 8000;

export class ReferenceChecker {
  private verdicts = new Map<string, Verdict | undefined>();
  private paths = new Map<string, Promise<string | undefined>>();

  constructor(
    private readonly model: ModelService,
    private readonly files: WorkspaceFiles,
    private readonly log: Log,
  ) {}

  /** Verdicts are remembered while an answer streams. This drops them, as the agent may have changed things. */
  forget(): void {
    this.verdicts = new Map();
    this.paths = new Map();
  }

  /** Each distinct reference, in the order of the text. It never rejects: an answer matters more than its check. */
  async check(text: string): Promise<Reference[]> {
    try {
      const references = await this.judge(await distinctMentions(text));
      return [...new Map(references.map((reference) => [reference.text, reference])).values()];
    } catch (error) {
      this.log.warn(`Could not check an answer's references: ${errorMessage(error)}`);
      return [];
    }
  }

  /** For text that came from the model itself, which needs links but no judgement. */
  async linksIn(text: string): Promise<Reference[]> {
    return (await this.check(text)).filter(({ kind, found }) => found && kind !== 'link');
  }

  private async judge(mentions: Mention[]): Promise<Reference[]> {
    const { verdicts } = this;
    const written = new Set(mentions.flatMap((mention) => (mention.kind === 'name' ? mention.ids : [])));
    const ids = [...written].filter((id) => !verdicts.has(id));
    const judged = ids.length > 0 ? await this.model.lookup('judgeIds', ids) : [];
    ids.forEach((id, index) => verdicts.set(id, judged[index]));

    const element = (name: Name): Reference | undefined => {
      const text =
        name.ids.find((id) => verdicts.get(id)?.found) ??
        (name.partial ? undefined : name.ids.findLast((id) => verdicts.get(id)));
      const verdict = text === undefined ? undefined : verdicts.get(text);
      return verdict && text ? { kind: 'element', text, ...verdict } : undefined;
    };
    const references = await Promise.all(
      mentions.map(async (mention) =>
        mention.kind === 'name'
          ? (element(mention) ?? (await this.file(mention)))
          : this.link(element(mention.from)?.text, mention.predicate, element(mention.to)?.text),
      ),
    );
    return references.filter((reference) => reference !== undefined);
  }

  private async link(
    from: string | undefined,
    predicate: string,
    to: string | undefined,
  ): Promise<Reference | undefined> {
    if (from === undefined || to === undefined) return undefined;
    const found = await this.model.lookup('hasLink', { from, predicate, to });
    return { kind: 'link', text: `${from} --${predicate}--> ${to}`, found, from, predicate, to };
  }

  private async file({ paths, claim }: Name): Promise<Reference | undefined> {
    for (const text of paths) {
      const { path, line } = splitLine(text);
      const lookup = this.paths.get(path) ?? this.files.resolve(path);
      this.paths.set(path, lookup);
      if (await lookup) return { kind: 'file', text, found: true, path, line };
    }
    return claim === undefined ? undefined : { kind: 'file', text: claim, found: false, ...splitLine(claim) };
  }
}

async function distinctMentions(text: string): Promise<Mention[]> {
  const distinct = new Map<string, Mention>();
  let unbroken = 0;
  for (const { mentions, read } of mentionsIn(text)) {
    for (const mention of mentions) distinct.set(JSON.stringify(mention), mention);
    if (distinct.size >= MAX_MENTIONS) break;
    if ((unbroken += read) < STEP_LENGTH) continue;
    unbroken = 0;
    await setImmediate();
  }
  return [...distinct.values()];
}
