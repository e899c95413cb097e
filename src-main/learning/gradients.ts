import * as tf from '@tensorflow/tfjs-core';
import '@tensorflow/tfjs-core/dist/register_all_gradients';

/** The same values, as a tensor that no gradient passes through. */
export function stopGradient({ dataId, shape, dtype }: tf.Tensor): tf.Tensor {
  tf.backend().incRef(dataId);
  return tf.engine().makeTensorFromTensorInfo({ dataId, shape, dtype });
}

/** Runs `work` on one tape, so that any number of losses can be differentiated after one forward pass. */
export function recorded<Result>(work: () => Result): Result {
  const engine = tf.engine();
  engine.state.activeTape = [];
  engine.state.gradientDepth++;
  try {
    return work();
  } finally {
    engine.state.gradientDepth--;
    for (const { saved } of engine.state.activeTape) tf.dispose(saved);
    engine.state.activeTape = [];
  }
}

/** Inside a training step: the gradient of the sum of `loss` for each source, or undefined where it has no effect. */
export function gradientsOf(loss: tf.Tensor, sources: tf.Tensor[]): (tf.Tensor | undefined)[] {
  const engine = tf.engine();
  // Comparisons and indices have no gradient, and TensorFlow.js would ask them for one.
  const isDifferentiable = ({ outputs }: { outputs: tf.Tensor[] }): boolean => outputs[0].dtype === 'float32';
  for (const entry of engine.state.activeTape) if (!isDifferentiable(entry)) tf.dispose(entry.saved);
  engine.state.activeTape = engine.state.activeTape.filter(isDifferentiable);
  return engine.gradients(() => loss, sources, undefined, true).grads;
}

function replaceGradient(
  kernelName: string,
  gradient: (dy: tf.Tensor, x: tf.Tensor, attributes: never) => tf.Tensor,
): void {
  tf.registerGradient({
    kernelName,
    inputsToSave: ['x'],
    gradFunc: (dy, [x], attributes) => ({ x: () => gradient(dy as tf.Tensor, x, attributes as never) }),
  });
}

function spread(dy: tf.Tensor, x: tf.Tensor, axis: tf.SumAttrs['axis']): tf.Tensor {
  const axes = tf.util.parseAxisParam(axis, x.shape);
  const keptShape = x.shape.map((length, index) => (axes.includes(index) ? 1 : length));
  return tf.broadcastTo(tf.reshape(dy, keptShape), x.shape);
}

// These equal TensorFlow.js's own gradients and take fewer passes over memory.
replaceGradient(tf.Square, (dy, x) => tf.mul(tf.mul(dy, 2), x));
replaceGradient(tf.LeakyRelu, (dy, x, { alpha }: tf.LeakyReluAttrs) => tf.mul(dy, tf.step(x, alpha)));
replaceGradient(tf.Sum, (dy, x, { axis }: tf.SumAttrs) => spread(dy, x, axis));
replaceGradient(tf.Mean, (dy, x, { axis }: tf.MeanAttrs) => spread(tf.mul(dy, dy.size / x.size), x, axis));
replaceGradient(tf.Tile, (dy, x, { reps }: tf.TileAttrs) => {
  const copies = tf.reshape(
    dy,
    x.shape.flatMap((length, axis) => [reps[axis], length]),
  );
  return tf.sum(
    copies,
    reps.map((_, axis) => 2 * axis),
  );
});
