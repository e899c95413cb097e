import type { Tensor } from 'onnxruntime-node';
import { mapValues, type Engine, type Program, type Session } from './engine';
import { openSession, ort, type RuntimeOptions } from './runtime';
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

/** A tensor on the GPU can be read only as the output of a session. */
async function download(state: Record<string, Tensor>, options: RuntimeOptions): Promise<Record<string, Tensor>> {
  const onGpu = Object.entries(state).filter(([, { location }]) => location === 'gpu-buffer');
  if (onGpu.length === 0) return state;
  const inputs = onGpu.map(([name, { dims }]) => placeholder(UPDATE + name, [...dims], 'float32'));
  const outputs = Object.fromEntries(onGpu.map(([name], index) => [name, inputs[index]]));
  const session = await openSession(encodeOnnx({ inputs, outputs }), options);
  const feeds = Object.fromEntries(onGpu.map(([name, tensor]) => [UPDATE + name, tensor]));
  return { ...state, ...(await session.run(feeds).finally(() => session.release())) };
}

async function start(program: Program, weights: Weights, options: RuntimeOptions): Promise<Session> {
  const { provider = 'cpu' } = options;
  const graph = tuned(traceStep(program), provider === 'cpu');
  // The Node binding can leave outputs on the device for this provider alone.
  const keptOnGpu = Object.keys(graph.outputs).filter((name) => provider === 'webgpu' && name.startsWith(UPDATE));
  const preferredOutputLocation = Object.fromEntries(keptOnGpu.map((name) => [name, 'gpu-buffer' as const]));
  const session = await openSession(
    encodeOnnx(graph),
    options,
    keptOnGpu.length > 0 ? { preferredOutputLocation } : {},
  );
  const shapes = new Map(graph.inputs.map(({ name, shape }) => [name, shape]));
  const state = mapValues(weights, ({ values, shape }): Tensor => new ort.Tensor(values, shape));

  function update(name: string, tensor: Tensor): void {
    state[name].dispose();
    state[name] = tensor;
  }

  return {
    async run(feeds) {
      const fed = mapValues(feeds, (values, name) => new ort.Tensor(values as Float32Array, shapes.get(name)));
      const outputs: Record<string, Float32Array> = {};
      for (const [name, tensor] of Object.entries(await session.run({ ...state, ...fed }))) {
        if (name.startsWith(UPDATE)) update(name.slice(UPDATE.length), tensor);
        else outputs[name.slice(OUTPUT.length)] = tensor.data as Float32Array;
      }
      return outputs;
    },
    weights: async () =>
      mapValues(await download(state, options), ({ dims, data }) => ({
        shape: [...dims],
        values: data as Float32Array,
      })),
    async dispose() {
      for (const tensor of Object.values(state)) if (tensor.location === 'gpu-buffer') tensor.dispose();
      await session.release();
    },
  };
}

export function onnxEngine(options: RuntimeOptions = {}): Engine {
  return { start: (program, weights) => start(program, weights, options) };
}
