import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { contributes } from '../../../package.json';
import { catalogue, usageOf } from '../../../src/queries/catalogue';

const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.md'))
    .map((file) => path.join('docs', file)),
];

function read(page: string): string {
  return readFileSync(page, 'utf8');
}

function tokensOf(page: string) {
  return new MarkdownIt().parse(read(page), {});
}

function relativeLinksOf(page: string): string[] {
  return tokensOf(page)
    .flatMap((token) => token.children ?? [])
    .map((token) => String(token.attrGet('href') ?? token.attrGet('src') ?? ''))
    .filter((target) => target !== '' && !target.startsWith('https://'));
}

/** The ids that GitHub gives to a page's headings. */
function anchorsOf(page: string): string[] {
  return tokensOf(page)
    .filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open')
    .map((heading) =>
      heading.content
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
}

function resolveLink(page: string, link: string): { file: string; anchor: string | undefined } {
  const [file, anchor] = link.split('#');
  return { file: file ? path.join(path.dirname(page), file) : page, anchor };
}

it.each(PAGES)('every link in %s leads to a file and a heading', (page) => {
  const dead = relativeLinksOf(page).filter((link) => {
    const { file, anchor } = resolveLink(page, link);
    return !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
  });
  expect(dead).toEqual([]);
});

it('the README links to every page of the manual', () => {
  const linked = relativeLinksOf('README.md').map((link) => resolveLink('README.md', link).file);
  const unlinked = PAGES.filter((page) => !linked.includes(page));
  expect(unlinked).toEqual(['README.md', path.join('docs', 'extension-page.md')]);
});

describe('the reference', () => {
  const commands = read('docs/reference/commands.md').replace(/ +/g, ' ');

  it('lists every editor command, by title and id', () => {
    const rows = contributes.commands.map(({ title, command }) => `| ${title} | \`${command}\` |`);
    expect(rows.filter((row) => !commands.includes(row))).toEqual([]);
  });

  it('lists every setting', () => {
    const settings = Object.keys(contributes.configuration.properties);
    expect(settings.filter((setting) => !commands.includes(`| \`${setting}\` |`))).toEqual([]);
  });

  it('lists no command or setting that is gone', () => {
    const known = [
      ...contributes.commands.map(({ command }) => command),
      ...Object.keys(contributes.configuration.properties),
    ];
    const listed = commands.match(/(?<=`)drbot\.\w+(?=`)/g) ?? [];
    expect(new Set(listed)).toEqual(new Set(known));
  });

  it('lists every query, with its arguments', () => {
    const queries = read('docs/reference/queries.md');
    const usages = catalogue.map((query) => usageOf(query));
    expect(usages.filter((usage) => !queries.includes(`| \`${usage}\``))).toEqual([]);
  });
});
