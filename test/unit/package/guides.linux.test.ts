/** Follows each guide on a new copy of the sample, and holds the output that it shows to what the command prints. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import { copySample } from '../../../src/workspace/sample/sampleCopy';
import { bundleCli } from '../../support/bundleCli';
import { SAMPLE, folderWith } from '../../support/modelFolder';

const GUIDES = ['understand', 'review', 'mend', 'first-model', 'ci'];
const CUT = '…';
const SEPARATOR = '<next step>';

const cli = bundleCli();

interface Step {
  command: string;
  shown: string[];
}

/** A guide's `console` blocks, and the files that it gives after a sentence such as "Save this as `name`:". */
function stepsOf(guide: string): Step[] {
  const tokens = new MarkdownIt().parse(readFileSync(`docs/${guide}.md`, 'utf8'), {});
  return tokens.flatMap(({ info, content }, index) => {
    const file = /save (?:this|these) as `(.+)`:$/i.exec(tokens[index - 2]?.content ?? '')?.[1];
    if (file !== undefined) return [{ command: `cat > ${file} <<'END'\n${content}END`, shown: [] }];
    if (info !== 'console') return [];
    const examples = content.split(/^\$ /m).slice(1);
    return examples.map((example) => {
      const [command = '', ...shown] = example.trimEnd().split('\n');
      return { command, shown };
    });
  });
}

/** One shell runs them all, so that a `cd` holds for the steps after it. */
function outputsOf(steps: Step[], cwd: string): string[] {
  const script = [
    'exec 2>&1',
    'drbot() { "$NODE" "$CLI" "$@"; }',
    ...steps.map(({ command }) => `${command}\nprintf '${SEPARATOR}'`),
  ];
  const env = { ...process.env, NODE: process.execPath, CLI: cli };
  return spawnSync('sh', ['-c', script.join('\n')], { cwd, env, encoding: 'utf8' }).stdout.split(SEPARATOR);
}

function patternOf(shown: string[]): RegExp {
  const lines = shown.map((line) =>
    line === CUT ? '(?:.*\\n)+' : `${line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}\\n`,
  );
  return new RegExp(`^${lines.join('')}$`);
}

it.each(GUIDES)('docs/%s.md shows real output', async (guide) => {
  const root = path.join(folderWith(), 'allotment');
  await copySample(SAMPLE, root);
  const steps = stepsOf(guide);
  expect(steps).not.toEqual([]);

  const outputs = outputsOf(steps, root);
  for (const [index, { command, shown }] of steps.entries()) {
    expect(outputs[index], command).toMatch(patternOf(shown));
  }
});
