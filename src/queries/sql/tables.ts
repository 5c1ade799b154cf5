/** The tables that a statement may read. */

interface TableDefinition {
  /** Each is a name and a type. */
  readonly columns: readonly string[];
  /** The columns of each index. */
  readonly indexes: readonly string[];
}

const text = (...names: string[]) => names.map((name) => `${name} TEXT`);
const integer = (...names: string[]) => names.map((name) => `${name} INTEGER`);

export const TABLES = {
  elements: {
    columns: [
      ...text('id', 'uuid', 'name', 'layer', 'type', 'description', 'attributes', 'staged', 'file'),
      ...integer('line'),
    ],
    indexes: ['id, layer, type, name', 'type, id', 'layer, id'],
  },
  links: {
    columns: text('source', 'predicate', 'target', 'via', 'staged'),
    indexes: ['source, predicate, target', 'target, predicate, source', 'predicate, source, target'],
  },
  sources: {
    columns: [...text('element', 'file', 'symbol', 'state'), ...integer('line', 'end_line')],
    indexes: ['element', 'file'],
  },
  files: {
    columns: [...text('path', 'language'), ...integer('lines', 'is_test')],
    indexes: ['path'],
  },
  symbols: {
    columns: [...text('file', 'name', 'kind'), ...integer('line', 'end_line')],
    indexes: ['file', 'name'],
  },
  imports: {
    columns: [...text('file', 'target', 'package'), ...integer('line')],
    indexes: ['file', 'target'],
  },
  code_links: {
    columns: [...text('source', 'target', 'file'), ...integer('line')],
    indexes: ['source', 'target'],
  },
} satisfies Record<string, TableDefinition>;

export type TableName = keyof typeof TABLES;

export const TABLE_NAMES = Object.keys(TABLES) as TableName[];

/** The tables that are filled from the code index. */
export const CODE_TABLES = ['files', 'symbols', 'imports', 'code_links'] as const;

export type CodeTableName = (typeof CODE_TABLES)[number];

export function isTableName(name: string): name is TableName {
  return Object.hasOwn(TABLES, name);
}

export function columnsOf(table: TableName): string[] {
  return TABLES[table].columns.map((column) => column.replace(/ .*/, ''));
}

/** Such as `files(path, language, lines, is_test)`. */
export function signatureOf(table: TableName): string {
  return `${table}(${columnsOf(table).join(', ')})`;
}
