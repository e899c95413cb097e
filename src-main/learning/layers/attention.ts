import * as tf from '@tensorflow/tfjs-core';
import type { Scope } from '../scope';
import { dense } from './dense';

export interface Attention {
  /** [batch, queries, width] */
  output: tf.Tensor;
  /** [batch, heads, queries, keys] */
  weights: tf.Tensor;
}

const SWAP_TOKENS_AND_HEADS = [0, 2, 1, 3];

/**
 * Multi-head attention (Vaswani et al. 2017, section 3.2) of `queries` [batch, tokens, width] over `context`, which
 * for self-attention is the same tensor. Either may have a batch of one, which then serves every item.
 */
export function attention(scope: Scope, queries: tf.Tensor, context: tf.Tensor, heads: number): Attention {
  const [, queryCount, width] = (queries as tf.Tensor3D).shape;
  if (width % heads !== 0) throw new Error(`A width of ${width} cannot be split among ${heads} attention heads.`);
  const batch = Math.max(queries.shape[0], context.shape[0]);
  const headWidth = width / heads;

  function project(name: string, tokens: tf.Tensor): tf.Tensor {
    // A bias on the keys would shift all of a query's scores alike, which the softmax undoes.
    const projected = dense(scope.at(name), tokens, width, { bias: name !== 'key' });
    const split = tf.transpose(tf.reshape(projected, [tokens.shape[0], -1, heads, headWidth]), SWAP_TOKENS_AND_HEADS);
    return tf.broadcastTo(split, split.shape.with(0, batch));
  }

  const scores = tf.matMul(project('query', queries), project('key', context), false, true);
  const weights = tf.softmax(tf.mul(scores, 1 / Math.sqrt(headWidth)));
  const mixed = tf.transpose(tf.matMul(weights, project('value', context)), SWAP_TOKENS_AND_HEADS);
  return { output: dense(scope.at('output'), tf.reshape(mixed, [batch, queryCount, width]), width), weights };
}
