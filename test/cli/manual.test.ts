import { createProgram } from '@main/cli/program';
import { operations } from '@main/operations';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '..', '..');
const MANUAL = readdirSync(join(ROOT, 'docs'), { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const PAGES = ['README.md', ...MANUAL];

const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');
const found = (page, pattern) => [...textOf(page).matchAll(pattern)].map((match) => match[1]);
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

test('the README leads to every page', () => {
  expect(found('README.md', /\]\((docs\/[^)#]+)/g)).toEqual(expect.arrayContaining(MANUAL));
});

test.each([...PAGES, 'CHANGELOG.md'])('the links and source files of %s exist', (page) => {
  const deadLinks = found(page, /\]\((?!https?:)([^)]+)\)/g).filter((link) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(page), file) : page;
    return (
      !existsSync(join(ROOT, target)) ||
      (anchor &&
        !found(target, /^#+ (.*)/gm)
          .map(anchorOf)
          .includes(anchor))
    );
  });
  const lostFiles = found(page, /`([\w./-]+\/[\w.-]+\.(?:ts|vue|js|py))`/g).filter(
    (path) =>
      !['.', 'src-main', 'src-main/learning', 'src-renderer'].some((base) => existsSync(join(ROOT, base, path))),
  );
  expect([...deadLinks, ...lostFiles]).toEqual([]);
});

test('every command line of the manual is valid', async () => {
  const lines = PAGES.flatMap((page) => found(page, /^radardesk ((?:\\\n|[^#\n])+)/gm));
  expect(lines).not.toEqual([]);
  for (const line of lines) {
    const args = line.match(/"[^"]*"|'[^']*'|[^\s\\]+/g).map((word) => word.replace(/^["']|["']$/g, ''));
    let invocation;
    await createProgram(args, (given) => void (invocation = given)).parseAsync(args, { from: 'user' });
    expect(operations[invocation.operation].input.safeParse(invocation.input).error, line).toBeUndefined();
  }
});
