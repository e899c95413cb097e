import type { Tensor } from '@tensorflow/tfjs-core';
import { recorded, stopGradient } from './gradients';
import { zeros, type Initialiser } from './initialisers';

export type InputType = 'float32' | 'int32';
export type Tensors = Record<string, Tensor>;

/** A named place in a network. Layers declare their weights in it; asking for a name again gives the same tensor. */
export interface Scope {
  /** Empty at the root, otherwise ending in a slash. */
  readonly path: string;
  readonly training: boolean;
  at(name: string): Scope;
  /** The same weights, with dropout off and with running statistics used and left alone. */
  evaluating(): Scope;
  /** A weight that optimisers train. */
  parameter(name: string, shape: number[], initialise: Initialiser): Tensor;
  /** A value that lasts from step to step and changes only through `assign`. It starts at zero by default. */
  state(name: string, shape: number[], initialise?: Initialiser): Tensor;
  /** Later reads, in this step too, see the new value. No gradient passes through it. */
  assign(name: string, value: Tensor): void;
  /** What has been declared so far under this scope, by its name from here. */
  declared(kind: 'parameter' | 'state'): Tensors;
  /** Values that the caller feeds at every run. Their names are the same in every scope. */
  input(name: string, shape: number[], type?: InputType): Tensor;
  /** Values that the trainer draws from its seed, afresh for every step and every call. */
  random(shape: number[], draw: Initialiser): Tensor;
}

/** A tensor that a network takes from outside. */
export type Port = { name: string; shape: number[]; type: InputType } & (
  { kind: 'input' } | { kind: 'parameter' | 'state' | 'random'; initialise: Initialiser }
);

export interface Evaluation {
  outputs: Tensors;
  /** The parameters and state that were assigned. */
  updates: Tensors;
}

interface Store {
  entries: Map<string, { port: Port; tensor: Tensor }>;
  updates: Tensors;
  supply: (port: Port) => Tensor;
}

function declare({ entries, supply }: Store, port: Port): Tensor {
  const entry = entries.get(port.name) ?? { port, tensor: supply(port) };
  const [before, now] = [entry.port, port].map(({ kind, shape }) => `${kind} of shape [${shape}]`);
  if (before !== now) throw new Error(`"${port.name}" is declared both as ${before} and as ${now}.`);
  entries.set(port.name, entry);
  return entry.tensor;
}

function assign({ entries, updates }: Store, name: string, value: Tensor): void {
  const entry = entries.get(name);
  if (!entry || String(entry.port.shape) !== String(value.shape))
    throw new Error(`Cannot assign "${name}": nothing of shape [${value.shape}] is declared under that name.`);
  entry.tensor = updates[name] = stopGradient(value);
}

function scopeAt(store: Store, path: string, training: boolean): Scope {
  const own = (
    kind: 'parameter' | 'state' | 'random',
    name: string,
    shape: number[],
    initialise: Initialiser,
  ): Tensor => declare(store, { kind, name: path + name, shape, type: 'float32', initialise });
  return {
    path,
    training,
    at: (name) => scopeAt(store, `${path}${name}/`, training),
    evaluating: () => scopeAt(store, path, false),
    parameter: (name, shape, initialise) => own('parameter', name, shape, initialise),
    state: (name, shape, initialise = zeros) => own('state', name, shape, initialise),
    assign: (name, value) => assign(store, path + name, value),
    declared: (kind) =>
      Object.fromEntries(
        [...store.entries.values()]
          .filter(({ port }) => port.kind === kind && port.name.startsWith(path))
          .map(({ port, tensor }) => [port.name.slice(path.length), tensor]),
      ),
    input: (name, shape, type = 'float32') => declare(store, { kind: 'input', name, shape, type }),
    random: (shape, draw) => own('random', `random:${store.entries.size}`, shape, draw),
  };
}

/** Runs a network's code once on the current backend. `supply` gives the tensor for each port that it declares. */
export function evaluate(
  network: (root: Scope) => Tensors,
  training: boolean,
  supply: (port: Port) => Tensor,
): Evaluation {
  const store: Store = { entries: new Map(), updates: {}, supply };
  const outputs = recorded(() => network(scopeAt(store, '', training)));
  return { outputs, updates: store.updates };
}
