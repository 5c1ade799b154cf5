/** What the buttons and tick boxes of a proposal's card do. */
import { errorMessage } from '../../base/errors';
import { some } from '../../base/text';
import type { ProposedChange } from '../../protocol/proposal';
import {
  chosenChanges,
  chosenOperations,
  isPending,
  untickedAfter,
  type ProposalAction,
  type ProposalEntry,
} from '../../protocol/proposalCard';
import type { ModelService } from '../../service/modelService';
import type { ChatHost } from '../chatHost';
import type { Transcript } from '../conversation/transcript';
import { badRequest, noModel } from '../turn/blockers';
import { previewOf } from './showProposal';

const CHANGED = 'The model has changed since this preview, so nothing was written.';
const MAX_ALTERED_NAMED = 5;

/** Runs `use` on the model at a root, or on the one that would be created there. */
export async function withModelOrNew<Result>(
  host: ChatHost,
  root: string | undefined,
  use: (model: ModelService) => Promise<Result>,
): Promise<Result> {
  const existing = await host.model(root);
  if (existing) return use(existing);
  const unborn = host.newModel?.(root);
  if (!unborn) throw badRequest(noModel(host, root).message);
  try {
    return await use(unborn);
  } finally {
    unborn.dispose();
  }
}

export class ProposalActions {
  /** The cards that are being applied or undone. A second click on one does nothing. */
  private readonly busy = new Set<string>();

  constructor(
    private readonly host: ChatHost,
    private readonly transcript: Transcript,
  ) {}

  card(id: string): ProposalEntry {
    const entry = this.transcript.find(id);
    if (entry?.kind !== 'proposal') throw badRequest('That proposal is no longer in this chat.');
    return entry;
  }

  tick(id: string, operations: readonly number[], isTicked: boolean): void {
    const entry = this.card(id);
    if (!isPending(entry) || this.busy.has(id)) return;
    this.transcript.put({ ...entry, unticked: untickedAfter(entry, operations, isTicked) });
  }

  /** An action that does not fit the card's state does nothing. A refusal is shown on the card. */
  async act(id: string, action: ProposalAction): Promise<void> {
    const entry = { ...this.card(id), refusal: undefined };
    if (this.busy.has(id)) return;
    this.busy.add(id);
    try {
      this.transcript.put(await this.outcomeOf(entry, action));
    } catch (error) {
      this.transcript.put({ ...entry, refusal: errorMessage(error) });
    } finally {
      this.busy.delete(id);
    }
    await this.transcript.save();
  }

  private async outcomeOf(entry: ProposalEntry, action: ProposalAction): Promise<ProposalEntry> {
    switch (action) {
      case 'apply':
        return isPending(entry) ? this.withModel(entry, (model) => this.apply(model, entry)) : entry;
      case 'undo':
        return this.withModel(entry, (model) => this.undo(model, entry));
      case 'discard':
        return isPending(entry) ? { ...entry, state: 'discarded', isUnreported: true } : entry;
      case 'reopen':
        if (entry.state !== 'discarded' && entry.state !== 'replaced') return entry;
        return { ...entry, state: 'waiting', isUnreported: false };
    }
  }

  private async withModel(
    entry: ProposalEntry,
    act: (model: ModelService) => Promise<ProposalEntry>,
  ): Promise<ProposalEntry> {
    const outcome = await withModelOrNew(this.host, this.transcript.details.root, act);
    if (entry.target.kind === 'new') await this.host.findModels?.();
    return outcome;
  }

  private async apply(model: ModelService, entry: ProposalEntry): Promise<ProposalEntry> {
    const operations = chosenOperations(entry);
    if (operations.length === 0)
      return { ...entry, refusal: 'No change is ticked. Tick one, or discard the proposal.' };
    const { fingerprint } = entry;
    const unsavedFiles = this.host.unsavedFiles?.() ?? [];
    const { proposal, undo } = await model.lookup('applyProposal', { operations, fingerprint, unsavedFiles });
    if (undo) return { ...entry, state: 'applied', undo, isUnreported: true };

    const current = await model.lookup('previewProposal', entry.operations);
    const problems = proposal.problems.map(({ message }) => message).join(' ');
    const cause = problems || 'The ticked changes undo each other, so nothing was written.';
    const checked = { ...entry, ...previewOf(current.proposal) };
    if (proposal.fingerprint === fingerprint) return { ...checked, refusal: cause };
    const altered = alteredChanges(entry, checked);
    const names = some(
      altered.map(({ summary }) => summary),
      MAX_ALTERED_NAMED,
    );
    const advice =
      altered.length > 0
        ? `These would now do something else, and have been unticked: ${names}.`
        : 'It has been checked again: look it over, then apply.';
    const unticked = untickedAfter(
      checked,
      altered.map(({ operation }) => operation),
      false,
    );
    return { ...checked, unticked, refusal: `${CHANGED} ${advice}` };
  }

  private async undo(model: ModelService, entry: ProposalEntry): Promise<ProposalEntry> {
    if (!entry.undo) return entry;
    await model.lookup('undoProposal', { undo: entry.undo, unsavedFiles: this.host.unsavedFiles?.() ?? [] });
    return { ...entry, state: 'undone', undo: undefined, isUnreported: true };
  }
}

/** The ticked changes that no longer read as the user saw them, as when they would overwrite an edit made since. */
function alteredChanges(seen: ProposalEntry, checked: ProposalEntry): ProposedChange[] {
  const wording = ({ summary, details }: ProposedChange) => [summary, ...details].join('\n');
  const seenWording = new Map(seen.changes.map((change) => [change.operation, wording(change)]));
  return chosenChanges(checked).filter((change) => seenWording.get(change.operation) !== wording(change));
}
