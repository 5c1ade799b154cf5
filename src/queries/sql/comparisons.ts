/** Finds the values that a statement looks for, as in `type = 'goal'` or `attributes ->> 'priority' IN ('high')`. */
import { isOneOf, tokensWithoutComments, type Token } from './tokens';

export interface ColumnComparison {
  column: string;
  /** Set when the column is `attributes`: the key or JSON path, as written. */
  attribute?: string;
  operator: '=' | 'LIKE' | 'GLOB';
  /** Empty for an attribute that is only read. */
  values: string[];
}

const EQUALITY = ['=', '==', '!=', '<>', 'is'];

export function comparisonsIn(statement: string): ColumnComparison[] {
  const tokens = tokensWithoutComments(statement);
  return tokens.flatMap((token, index): ColumnComparison[] => {
    if (token.kind !== 'name') return [];
    if (token.value === 'attributes') return attributeComparison(tokens, index);
    const test = testAt(tokens, index + 1) ?? testBefore(tokens, index);
    return test ? [{ column: token.value, ...test }] : [];
  });
}

/** The text of each subquery that follows `NOT IN`. */
export function excludingSubqueries(statement: string): string[] {
  const tokens = tokensWithoutComments(statement);
  return tokens.flatMap((first, index) => {
    const isExcluded =
      isOneOf(tokens[index - 3], 'not') &&
      isOneOf(tokens[index - 2], 'in') &&
      isOneOf(tokens[index - 1], '(');
    if (!isExcluded || !isOneOf(first, 'select', 'with')) return [];
    return statement.slice(first.start, closingBracket(tokens, index)?.start);
  });
}

/** The bracket that closes the one just before `start`. */
function closingBracket(tokens: readonly Token[], start: number): Token | undefined {
  let depth = 1;
  for (const token of tokens.slice(start)) {
    if (isOneOf(token, '(')) depth++;
    if (isOneOf(token, ')')) depth--;
    if (depth === 0) return token;
  }
  return undefined;
}

type Test = Pick<ColumnComparison, 'operator' | 'values'>;

/** Reads `attributes ->> 'key'` and `json_extract(attributes, '$.key')`. */
function attributeComparison(tokens: readonly Token[], index: number): ColumnComparison[] {
  const start = startOfColumn(tokens, index);
  const isCall = isOneOf(tokens[start - 1], '(') && isOneOf(tokens[start - 2], 'json_extract');
  const isArrow = isOneOf(tokens[index + 1], '->>', '->');
  const attribute = literalAt(tokens, index + 2);
  if (attribute === undefined || !(isCall || isArrow)) return [];
  const test = isOneOf(tokens[index + 1], '->') ? undefined : testAt(tokens, index + (isArrow ? 3 : 4));
  return [{ column: 'attributes', attribute, operator: '=', values: [], ...test }];
}

/** Reads an operator and its strings, starting at `start`. */
function testAt(tokens: readonly Token[], start: number): Test | undefined {
  const index = isOneOf(tokens[start], 'not') ? start + 1 : start;
  const operator = tokens[index];
  if (isOneOf(operator, 'in') && isOneOf(tokens[index + 1], '(')) return listAt(tokens, index + 2);
  const valueIndex = isOneOf(tokens[index + 1], 'not') ? index + 2 : index + 1;
  const value = literalAt(tokens, valueIndex);
  if (value === undefined || isOneOf(tokens[valueIndex + 1], 'escape', 'collate')) return undefined;
  if (isOneOf(operator, ...EQUALITY)) return { operator: '=', values: [value] };
  if (isOneOf(operator, 'like')) return { operator: 'LIKE', values: [value] };
  return isOneOf(operator, 'glob') ? { operator: 'GLOB', values: [value] } : undefined;
}

/** Reads `'value' = column`. */
function testBefore(tokens: readonly Token[], index: number): Test | undefined {
  const start = startOfColumn(tokens, index);
  const value = literalAt(tokens, start - 2);
  const isOperand = isOneOf(tokens[start - 3], '->>', '->', '||') || isOneOf(tokens[index + 1], '.', '||');
  if (value === undefined || isOperand || !isOneOf(tokens[start - 1], ...EQUALITY)) return undefined;
  return { operator: '=', values: [value] };
}

function listAt(tokens: readonly Token[], start: number): Test {
  const values: string[] = [];
  for (let index = start; ; index += 2) {
    const value = literalAt(tokens, index);
    if (value !== undefined) values.push(value);
    if (value === undefined || !isOneOf(tokens[index + 1], ',')) return { operator: '=', values };
  }
}

/** A string that is a whole value, and not the start of a concatenation. */
function literalAt(tokens: readonly Token[], index: number): string | undefined {
  const token = tokens[index];
  return token?.kind === 'string' && !isOneOf(tokens[index + 1], '||') ? token.value : undefined;
}

/** Steps back over the `e.` of `e.type`. */
function startOfColumn(tokens: readonly Token[], index: number): number {
  return isOneOf(tokens[index - 1], '.') ? index - 2 : index;
}
