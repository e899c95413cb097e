import { sizeOf, type Node } from './node';

export interface Schedule {
  /** Each node after its inputs. */
  nodes: Node[];
  /** Nodes that compute the same value share a name. */
  names: Map<Node, string>;
}

// Longer constants are weights and tables, which are not worth comparing.
const LONGEST_SHARED_CONSTANT = 16;

/** Lists what the outputs need, once: dead nodes are never reached and repeated ones are merged. */
export function schedule(outputs: Node[]): Schedule {
  const nodes: Node[] = [];
  const names = new Map<Node, string>();
  const namesByMeaning = new Map<string, string>();

  function record(node: Node): void {
    const { operator, inputs, attributes, shape, type, values = [] } = node;
    const content = values.length > LONGEST_SHARED_CONSTANT ? nodes.length : values.join();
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

/** The most memory that results hold at once when the nodes run in the schedule's order. */
export function peakBytes({ nodes, names }: Schedule): number {
  const bytesOf = ({ shape }: Node): number => sizeOf(shape) * Float32Array.BYTES_PER_ELEMENT;
  const lastUsers = new Map(nodes.flatMap((node) => node.inputs.map((input) => [names.get(input), node])));
  let held = 0;
  let peak = 0;
  for (const node of nodes) {
    held += bytesOf(node);
    peak = Math.max(peak, held);
    for (const input of node.inputs)
      if (lastUsers.get(names.get(input)) === node && lastUsers.delete(names.get(input))) held -= bytesOf(input);
  }
  return peak;
}
