import { Tensor } from 'onnxruntime-node';
import { mapValues, type Engine, type Program, type Session } from './engine';
import { openSession, type RuntimeOptions } from './runtime';
import { cast } from './tracing/algebra';
import { placeholder, type Node } from './tracing/node';
import { encodeOnnx, type Graph } from './tracing/onnx';
import { nodeOf, tensorOf, traced } from './tracing/tracer';
import { tuned } from './tracing/tuning';
import type { Weights } from './weights';

const OUTPUT = 'output:';
const UPDATE = 'update:';

/** The whole step as one graph, which takes the state and returns its updates. */
export function traceStep(program: Program): Graph {
  return traced('training', () => {
    const inputs: Node[] = [];
    const { outputs, updates } = program(({ name, shape, type }) => {
      inputs.push(placeholder(name, shape, type));
      return tensorOf(inputs[inputs.length - 1]);
    });
    const results = [
      ...Object.entries(outputs).map(([name, tensor]) => [OUTPUT + name, cast(nodeOf(tensor), 'float32')]),
      ...Object.entries(updates).map(([name, tensor]) => [UPDATE + name, nodeOf(tensor)]),
    ];
    return { inputs, outputs: Object.fromEntries(results) };
  });
}

async function start(program: Program, weights: Weights, options: RuntimeOptions): Promise<Session> {
  const graph = traceStep(program);
  const session = await openSession(encodeOnnx(tuned(graph, true)), options, { enableMemPattern: false });
  const shapes = new Map(graph.inputs.map(({ name, shape }) => [name, shape]));
  const state = mapValues(weights, ({ values, shape }): Tensor => new Tensor(values, shape));
  return {
    async run(feeds) {
      const fed = mapValues(feeds, (values, name) => new Tensor(values as Float32Array, shapes.get(name)));
      const outputs: Record<string, Float32Array> = {};
      for (const [name, tensor] of Object.entries(await session.run({ ...state, ...fed }))) {
        if (name.startsWith(UPDATE)) state[name.slice(UPDATE.length)] = tensor;
        else outputs[name.slice(OUTPUT.length)] = tensor.data as Float32Array;
      }
      return outputs;
    },
    weights: async () => mapValues(state, ({ dims, data }) => ({ shape: [...dims], values: data as Float32Array })),
    dispose: () => session.release(),
  };
}

export function onnxEngine(options: RuntimeOptions = {}): Engine {
  return { start: (program, weights) => start(program, weights, options) };
}
