/** Compare Model With…: the model as it stands, against a tag, branch, commit or date. */
import * as vscode from 'vscode';
import type { KnownRevision } from '../../workspace/git/knownRevisions';
import { labelText } from '../text/escape';
import type { EditorCommand } from './services';
import { requireModel } from './targets';

type RevisionItem = vscode.QuickPickItem & { revision?: string };

const GROUPS = [
  { kind: 'tag', heading: 'Tags', icon: 'tag' },
  { kind: 'branch', heading: 'Branches', icon: 'git-branch' },
  { kind: 'commit', heading: 'Commits that changed the model', icon: 'git-commit' },
] as const;

const DAY_MS = 86_400_000;
const PAST_DATES = { 'A week ago': 7, 'A month ago': 30, 'Three months ago': 91 };

/** A revision may be given as the argument. */
export const compareModel: EditorCommand = async ({ models, chat }, argument) => {
  const model = await requireModel(models);
  const from =
    typeof argument === 'string'
      ? argument
      : await pickRevision(await model.lookup('knownRevisions', undefined));
  if (from !== undefined) await chat.showQuery(model, 'diff', { from });
};

function pickRevision(revisions: readonly KnownRevision[]): Promise<string | undefined> {
  const listed = [
    { label: '$(target) HEAD', description: 'What is not committed yet', revision: 'HEAD' },
    ...GROUPS.flatMap(({ kind, heading, icon }) => [
      separator(heading),
      ...revisions
        .filter((each) => each.kind === kind)
        .map(({ name, date, subject }) => ({
          label: `$(${icon}) ${labelText(name)}`,
          description: labelText(`${date} ${subject}`),
          revision: name,
        })),
    ]),
    separator('Dates'),
    ...Object.entries(PAST_DATES).map(([label, days]) => {
      const date = new Date(Date.now() - days * DAY_MS).toISOString().slice(0, 10);
      return { label: `$(calendar) ${date}`, description: label, revision: date };
    }),
  ];
  const picker = vscode.window.createQuickPick<RevisionItem>();
  picker.title = 'Compare Model With';
  picker.placeholder = 'Pick or type a tag, branch, commit or date (2026-06-01)';
  picker.matchOnDescription = true;
  picker.items = listed;
  picker.onDidChangeValue((value) => {
    const typed = value.trim();
    const isListed = revisions.some(({ name }) => name === typed);
    const asTyped = { label: `Compare with ${labelText(typed)}`, alwaysShow: true, revision: typed };
    picker.items = typed === '' || isListed ? listed : [...listed, asTyped];
  });
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      // Enter can come before the window has the row for what was typed.
      resolve(picker.selectedItems[0]?.revision ?? (picker.value.trim() || undefined));
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
  });
}

function separator(label: string): RevisionItem {
  return { label, kind: vscode.QuickPickItemKind.Separator };
}
