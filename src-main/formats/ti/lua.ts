import { type Expression, type ForGenericStatement, type ForNumericStatement, parse, type Statement } from 'luaparse';
import { FileError } from '@main/domain/errors';
import { messageOf } from '../text';

/** Undefined is what the script alone does not tell, such as a number read from the chip. Null is nil. */
type Value = number | string | boolean | null | undefined | Map<Value, Value> | LuaFunction;
type LuaFunction = { parameters: string[]; body: Statement[] };
type Scope = Map<Value, Value>;

export interface ChipCall {
  name: string;
  line: number;
  values: Value[];
  /** It is in a branch or a loop that the script alone does not decide. */
  isUnsure: boolean;
}

const MOST_STEPS = 200_000;
const MOST_DEPTH = 32;

const ARITHMETIC: Record<string, ((a: number, b: number) => Value) | undefined> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '^': (a, b) => a ** b,
  '%': (a, b) => a - b * Math.floor(a / b),
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
};
const MATH = new Map([Math.floor, Math.ceil, Math.abs, Math.min, Math.max].map((each) => [each.name, each]));

const isTrue = (value: Value): boolean | undefined => (value === undefined ? value : value !== false && value !== null);

/**
 * The calls that a script makes to `ar1`, with their arguments worked out from its variables, tables, loops and functions.
 * Nothing is run: each call to the chip succeeds, and any other call gives an unknown value.
 */
export function chipCallsOf(path: string, text: string): ChipCall[] {
  const calls: ChipCall[] = [];
  const scopes: Scope[] = [new Map()];
  let [steps, doubts] = [0, 0];
  const scopeOf = (name: string): Scope => scopes.findLast((scope) => scope.has(name)) ?? scopes[0];

  function valueOf(node?: Expression): Value {
    if (++steps > MOST_STEPS || scopes.length > MOST_DEPTH)
      throw new FileError(path, 'the script runs too long to follow.');
    if (!node || node.type === 'NilLiteral') return null;
    if (node.type === 'NumericLiteral' || node.type === 'BooleanLiteral') return node.value;
    if (node.type === 'StringLiteral') return node.raw.slice(1, -1);
    if (node.type === 'FunctionDeclaration')
      return { parameters: node.parameters.map((each) => ('name' in each ? each.name : '')), body: node.body };
    if (node.type === 'CallExpression') return call(node.base, node.arguments.map(valueOf), node.loc?.start.line ?? 0);
    if (node.type === 'TableConstructorExpression') {
      let count = 0;
      const keyOf = (field: (typeof node.fields)[number]): Value =>
        field.type === 'TableValue' ? ++count : field.type === 'TableKey' ? valueOf(field.key) : field.key.name;
      return new Map(node.fields.map((field) => [keyOf(field), valueOf(field.value)]));
    }
    if (node.type === 'UnaryExpression') {
      const value = valueOf(node.argument);
      if (node.operator === 'not') return value === undefined ? value : !isTrue(value);
      if (node.operator === '#') return value instanceof Map ? value.size : undefined;
      return node.operator === '-' && typeof value === 'number' ? -value : undefined;
    }
    if (node.type === 'LogicalExpression') {
      const left = valueOf(node.left);
      return left === undefined || isTrue(left) === (node.operator === 'or') ? left : valueOf(node.right);
    }
    if (node.type === 'BinaryExpression') {
      const [left, right] = [valueOf(node.left), valueOf(node.right)];
      if (left === undefined || right === undefined) return undefined;
      if (node.operator === '==' || node.operator === '~=') return (left === right) === (node.operator === '==');
      return typeof left === 'number' && typeof right === 'number'
        ? ARITHMETIC[node.operator]?.(left, right)
        : undefined;
    }
    const [table, key] = slotOf(node);
    return table?.get(key);
  }

  function slotOf(node: Expression): [Scope?, Value?] {
    if (node.type === 'Identifier') return [scopeOf(node.name), node.name];
    if (node.type !== 'MemberExpression' && node.type !== 'IndexExpression') return [];
    const table = valueOf(node.base);
    return table instanceof Map
      ? [table, node.type === 'IndexExpression' ? valueOf(node.index) : node.identifier.name]
      : [];
  }

  function call(callee: Expression, values: Value[], line: number): Value {
    if (callee.type === 'MemberExpression' && callee.base.type === 'Identifier') {
      const { name } = callee.identifier;
      if (callee.base.name === 'math')
        return values.every((value) => typeof value === 'number')
          ? MATH.get(name)?.(...(values as [number]))
          : undefined;
      if (callee.base.name === 'ar1') {
        calls.push({ name, line, values, isUnsure: doubts > 0 });
        return /^(Read|Get)/.test(name) ? undefined : 0;
      }
    }
    const own = callee.type === 'Identifier' && callee.name === 'pcall' ? values.shift() : valueOf(callee);
    if (typeof own !== 'object' || !own || own instanceof Map) return undefined;
    return run(
      own.body,
      new Map(own.parameters.map((name, index) => [name, index < values.length ? values[index] : null])),
    )?.value;
  }

  function assign(target: Expression, value: Value, isLocal: boolean): void {
    const [table, key] = isLocal && 'name' in target ? [scopes.at(-1), target.name] : slotOf(target);
    table?.set(key, doubts > 0 && !isLocal && table.has(key) && table.get(key) !== value ? undefined : value);
  }

  /** Gives something where the block returns. */
  function run(body: Statement[], scope: Scope = new Map()): { value: Value } | undefined {
    scopes.push(scope);
    let result;
    for (const statement of body) if ((result = step(statement))) break;
    scopes.pop();
    return result;
  }

  function countedRounds({ start, end, step: stride }: ForNumericStatement): Value[][] | undefined {
    const [first, last, by] = [start, end, stride].map((each) => (each ? valueOf(each) : 1));
    if (typeof first !== 'number' || typeof last !== 'number' || typeof by !== 'number') return undefined;
    const rounds = [];
    // Counting through valueOf keeps an endless loop within the limit of steps.
    for (let count = first; (last - count) * by >= 0 && valueOf() === null; count += by) rounds.push([count]);
    return rounds;
  }

  /** Over the table that pairs or ipairs is given. */
  function listedRounds({ iterators: [iterator] }: ForGenericStatement): Value[][] | undefined {
    const table = iterator.type === 'CallExpression' ? valueOf(iterator.arguments[0]) : undefined;
    return table instanceof Map ? [...table].filter(() => valueOf() === null) : undefined;
  }

  /** Twice, so that whatever changes from round to round becomes unknown. */
  function runUncounted(body: Statement[], scope: Scope): void {
    doubts++;
    for (let round = 0; round < 2 && valueOf() === null; round++) run(body, scope);
    doubts--;
  }

  function step(node: Statement): ReturnType<typeof run> {
    if (node.type === 'ReturnStatement') return { value: valueOf(node.arguments[0]) };
    if (node.type === 'DoStatement') return run(node.body);
    if (node.type === 'CallStatement') valueOf(node.expression);
    if (node.type === 'FunctionDeclaration' && node.identifier) assign(node.identifier, valueOf(node), node.isLocal);
    if (node.type === 'LocalStatement' || node.type === 'AssignmentStatement') {
      const values = node.init.map(valueOf);
      node.variables.forEach((target, index) => assign(target, values[index], node.type === 'LocalStatement'));
    }
    if (node.type === 'ForNumericStatement' || node.type === 'ForGenericStatement') {
      const rounds = node.type === 'ForNumericStatement' ? countedRounds(node) : listedRounds(node);
      const variables = node.type === 'ForNumericStatement' ? [node.variable] : node.variables;
      const scopeFor = (values: Value[]): Scope => new Map(variables.map(({ name }, index) => [name, values[index]]));
      if (!rounds) runUncounted(node.body, scopeFor([]));
      for (const values of rounds ?? []) run(node.body, scopeFor(values));
    }
    if (node.type === 'WhileStatement' || node.type === 'RepeatStatement') runUncounted(node.body, new Map());
    if (node.type !== 'IfStatement') return undefined;
    const before = doubts;
    let result;
    for (const clause of node.clauses) {
      const holds = clause.type === 'ElseClause' || isTrue(valueOf(clause.condition));
      if (holds === undefined) doubts++;
      if (holds !== false) result = run(clause.body);
      if (holds) break;
    }
    const isSure = doubts === before;
    doubts = before;
    return isSure ? result : undefined;
  }

  run(statementsOf(path, text));
  return calls;
}

function statementsOf(path: string, text: string): Statement[] {
  try {
    return parse(text, { locations: true, comments: false }).body;
  } catch (error) {
    throw new FileError(path, `this is not a valid Lua script (${messageOf(error)}).`);
  }
}
