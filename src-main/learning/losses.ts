import * as tf from '@tensorflow/tfjs-core';

/** For each item. `targets` is int32 classes [batch] or probabilities [batch, classes]. */
export function softmaxCrossEntropy(logits: tf.Tensor, targets: tf.Tensor): tf.Tensor {
  const classes = logits.shape[logits.rank - 1];
  // A lone class is certain and costs nothing, but `oneHot` refuses it.
  if (classes === 1) return tf.neg(tf.sum(tf.logSoftmax(logits), -1));
  const probabilities = targets.dtype === 'int32' ? tf.oneHot(targets, classes, 1, 0, 'float32') : targets;
  return tf.neg(tf.sum(tf.mul(probabilities, tf.logSoftmax(logits)), -1));
}

/** For each logit, with targets from 0 to 1. */
export function binaryCrossEntropy(logits: tf.Tensor, targets: tf.Tensor | number): tf.Tensor {
  return tf.sub(tf.softplus(logits), tf.mul(logits, targets));
}
