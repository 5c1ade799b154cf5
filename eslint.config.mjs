import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The folders of src/ that any other may import. */
const SHARED = ['base', 'protocol'];

/** Returns the layers below `folder` in the stack that runs from the chat down to the model and the code. */
function below(folder) {
  const stack = ['chat', 'service', 'queries', 'proposals', 'analysis', 'workspace'];
  return [...stack.slice(stack.indexOf(folder) + 1), 'model', 'code'];
}

/** The folders of src/ that each folder may import, besides itself and the shared ones. */
const MAY_IMPORT = {
  base: [],
  protocol: [],
  model: [],
  code: [],
  agents: [],
  workspace: below('workspace'),
  analysis: below('analysis'),
  proposals: below('proposals'),
  queries: below('queries'),
  service: below('service'),
  chat: ['agents', ...below('chat')],
  cli: ['chat', 'agents', ...below('chat')],
  editor: ['chat', 'agents', ...below('chat')],
};
const FOLDERS = Object.keys(MAY_IMPORT);

const restrict = (files, patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

function importPatterns(folder) {
  const barred = FOLDERS.filter((other) => ![folder, ...SHARED, ...MAY_IMPORT[folder]].includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${[...barred, 'extension', 'webview'].join('|')})(/|$)`,
      message: `${folder}/ may not import this. See "Imports" in docs/architecture.md.`,
    },
  ];
  if (folder === 'queries') {
    patterns.push({
      regex: '/proposals/apply',
      message: "A query is an agent's tool, so it must not write.",
    });
  }
  if (folder === 'chat' || folder === 'editor') {
    patterns.push({
      regex: '/queries/(catalogue|run|draw|definitions/.*|views.*)$',
      allowTypeImports: true,
      message: "Only the model's worker runs queries. Use catalogueFacts, which keeps activation short.",
    });
  }
  if (folder !== 'editor') patterns.push({ regex: '^vscode$', message: 'Only editor/ imports vscode.' });
  if (folder === 'model' || folder === 'protocol') {
    patterns.push({ regex: '^node:', message: `${folder}/ does no I/O.` });
  }
  return patterns;
}

/** Keeps one agent protocol's folder from importing another's. */
function agentRules(folder, barred) {
  const pattern = {
    regex: `^\\.\\./(${barred.join('|')})/`,
    message: 'What claude/ and acp/ share belongs in agents/claudeShared/.',
  };
  return restrict([`src/agents/${folder}/**`], [...importPatterns('agents'), pattern]);
}

const webviewPatterns = [
  { regex: '/src/(?!protocol/|base/)', message: 'A webview imports only src/base and src/protocol.' },
  { regex: '^(vscode$|node:)', message: 'A webview runs in a browser.' },
];

export default ts.config(
  { ignores: ['dist', 'out', 'sample', 'test-results', '.vscode-test', 'test/pinned', 'test/fixtures'] },
  js.configs.recommended,
  { files: ['**/*.{mjs,cjs,js}'], languageOptions: { globals: globals.node } },
  { files: ['test/**/*.ts', '*.mts', '*.ts'], extends: [ts.configs.recommended] },
  {
    files: ['src/**/*.ts', 'webview/**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  ...FOLDERS.map((folder) => restrict([`src/${folder}/**`], importPatterns(folder))),
  agentRules('acp', ['claude']),
  agentRules('claude', ['acp']),
  agentRules('claudeShared', ['acp', 'claude']),
  restrict(
    ['webview/**'],
    [...webviewPatterns, { regex: '^@vscode/webview-ui-toolkit', message: 'Use shared/controls.' }],
  ),
  restrict(['webview/shared/controls.tsx'], webviewPatterns),
  {
    files: ['src/**/*.ts'],
    ignores: ['src/extension.ts', ...FOLDERS.map((folder) => `src/${folder}/**`)],
    rules: {
      'no-restricted-syntax': ['error', { selector: 'Program', message: 'Put this file in a layer folder.' }],
    },
  },
);
