import { hash } from 'node:crypto';
import { type Node } from './node';

export interface Schedule {
  /** Each node after its inputs. */
  nodes: Node[];
  /** Nodes that compute the same value share a name. */
  names: Map<Node, string>;
}

// Longer constants are weights, which are not worth comparing.
const LONGEST_SHARED_CONSTANT = 2 ** 20;

/** Lists what the outputs need, once: dead nodes are never reached and repeated ones are merged. */
export function schedule(outputs: Node[]): Schedule {
  const nodes: Node[] = [];
  const names = new Map<Node, string>();
  const namesByMeaning = new Map<string, string>();

  function record(node: Node): void {
    const { operator, inputs, attributes, shape, type, values } = node;
    const content = values && (values.length > LONGEST_SHARED_CONSTANT ? nodes.length : hash('sha1', values));
    const operands = inputs.map((input) => names.get(input));
    const meaning = JSON.stringify([operator, node.name, operands, attributes, shape, type, content]);
    const name = namesByMeaning.get(meaning) ?? node.name ?? `${operator}:${nodes.length}`;
    if (!namesByMeaning.has(meaning)) nodes.push(node);
    namesByMeaning.set(meaning, name);
    names.set(node, name);
  }

  // A training step can be deeper than the call stack.
  const pending = outputs.toReversed();
  for (let node = pending.at(-1); node; node = pending.at(-1)) {
    const missing = node.inputs.find((input) => !names.has(input));
    if (missing) pending.push(missing);
    else if (names.has(node)) pending.pop();
    else record(node);
  }
  return { nodes, names };
}

/** The same outputs, with each node replaced by `change` of a copy whose inputs have been through it already. */
export function rewritten(outputs: Record<string, Node>, change: (node: Node) => Node): Record<string, Node> {
  const { nodes, names } = schedule(Object.values(outputs));
  const changed = new Map<string | undefined, Node>();
  const lookUp = (node: Node): Node => changed.get(names.get(node)) ?? node;
  for (const node of nodes) changed.set(names.get(node), change({ ...node, inputs: node.inputs.map(lookUp) }));
  return Object.fromEntries(Object.entries(outputs).map(([name, node]) => [name, lookUp(node)]));
}
