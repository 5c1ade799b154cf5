import { expect, test } from 'vitest';
import { isReadOnlyDr } from '../../../src/chat/permissions/readOnlyDr';

test.each([
  'dr list api --type=operation --json',
  'dr  show api.operation.pay',
  'dr search "soil sensor" --layer \'api\'',
  'dr changeset diff',
  'dr upgrade --dry-run',
  'dr --version',
])('%s runs unasked', (command) => expect(isReadOnlyDr(command)).toBe(true));

test.each([
  ...[
    'dr',
    'dr add api operation x',
    'dr upgrade',
    'dr upgrade --type --dry-run',
    'dr changeset commit',
    'dr chat',
  ],
  ...['dr audit:snapshots clear', 'dr constructor', 'dr export json --output x', 'dr export json -o x'],
  ...[
    'dr list "--output=x"',
    'dr list --out"put" x',
    'dr audit --save-snapshot',
    'dr list --fix',
    'dr list -- x',
  ],
  ...[
    'dr list; touch x',
    'dr list && touch x',
    'dr list | sh',
    'dr list > x',
    'dr list\ntouch x',
    'dr list\ttouch',
  ],
  ...[
    'dr list $(touch x)',
    'dr list "`touch x`"',
    'dr list *',
    'dr list ~',
    'dr list "a',
    'dr list \\',
    'dr list %PATH%',
  ],
  ...['./dr list', 'PATH=. dr list', 'drx list', 'sudo dr list'],
])('%j is asked about', (command) => expect(isReadOnlyDr(command)).toBe(false));
