// Axis orders between our layouts, which are ONNX's, and those that TensorFlow.js convolves in.

/** From [batch, channels, height, width] to [batch, height, width, channels], and back. */
export const CHANNELS_LAST = [0, 2, 3, 1];
export const CHANNELS_FIRST = [0, 3, 1, 2];

/** From [outputs, inputs, height, width] to [height, width, inputs, outputs], and back. */
export const FILTER_TO_TENSORFLOW = [2, 3, 1, 0];
export const FILTER_FROM_TENSORFLOW = [3, 2, 0, 1];
