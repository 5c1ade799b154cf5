/** Reads a model's rules: the files `.drbot/rules/*.sql` under its root. */
import path from 'node:path';
import { decodeText, NOT_UTF8 } from '../../base/decodeText';
import { isLink, namesIn, readContent } from '../../workspace/disk';
import { tokenize } from '../sql/tokens';
import { RULES_FOLDER } from './ruleFile';

/** `file` is relative to the model's root. */
export type Rule = { file: string } & ({ message: string; statement: string } | { failure: string });

/** A rule's message is one comment, however many lines of `--` it takes. */
const COMMENT_LINES = /^(?:[ \t]*--.*\n?)+/;

const RULE_NAME = /^[^.].*\.sql$/i;
const IN_SUBFOLDER = `Only the files directly in ${RULES_FOLDER} are run. Move it there.`;

export function readRules(root: string): Rule[] {
  const unlisted: Rule[] = [];
  const names = namesIn(path.join(root, RULES_FOLDER), (failure) =>
    unlisted.push({ file: RULES_FOLDER, failure }),
  );
  const rules = names
    .filter((name) => RULE_NAME.test(name))
    .map((name) => readRule(root, `${RULES_FOLDER}/${name}`));
  const misplaced = names
    .flatMap((name) => rulesBelow(root, RULES_FOLDER, name))
    .map((file) => ({ file, failure: IN_SUBFOLDER }));
  return [...unlisted, ...rules, ...misplaced];
}

/** Empty unless `name` is a folder that is not hidden. Links inside it are not followed. */
function rulesBelow(root: string, parent: string, name: string): string[] {
  if (name.startsWith('.')) return [];
  const folder = `${parent}/${name}`;
  return namesIn(path.join(root, folder)).flatMap((child) => {
    if (RULE_NAME.test(child)) return `${folder}/${child}`;
    return isLink(path.join(root, folder, child)) ? [] : rulesBelow(root, folder, child);
  });
}

function readRule(root: string, file: string): Rule {
  const content = readContent(path.join(root, file));
  if ('failure' in content) return { file, failure: content.failure };
  const text = decodeText(content);
  if (text === undefined) return { file, failure: `The file ${NOT_UTF8}. Save it as UTF-8.` };
  const statement = text.replace(/\r+\n|\r/g, '\n');
  return { file, statement, message: firstComment(statement) || path.posix.parse(file).name };
}

function firstComment(statement: string): string {
  const comment = tokenize(statement).find(({ kind }) => kind === 'comment');
  if (!comment) return '';
  const lines = COMMENT_LINES.exec(statement.slice(comment.start))?.[0];
  const text =
    lines === undefined ? comment.value.replace(/^[ \t]*\*+/gm, '') : lines.replace(/^[ \t]*-+/gm, '');
  return text.replace(/\s+/g, ' ').trim();
}
