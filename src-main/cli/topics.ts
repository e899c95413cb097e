/** The order and headings of `--help`, by each command's first word. */
export const TOPICS: Record<string, string[]> = {
  'Getting started': ['demo', 'sample'],
  Recordings: ['import', 'inspect', 'simulate', 'recording', 'radar', 'camera', 'calibration'],
  Labelling: ['label', 'track', 'frame', 'suggest', 'crop', 'class', 'undo', 'redo', 'history'],
  Augmenting: ['dataset', 'gan', 'sweep', 'synthetic', 'export', 'model'],
  Detecting: ['detect', 'detector', 'transformer', 'evaluation', 'classifier'],
  Reviewing: ['run', 'verdict', 'zone', 'stretch'],
  Clusters: ['shard'],
};

/** What the words that have sub-commands are for. */
export const GROUP_SUMMARIES: Record<string, string> = {
  simulate: 'Simulate point targets, a ray-traced body or a street',
  recording: 'List, describe, tag, relink and remove recordings',
  radar: 'Keep radar parameters under a name',
  camera: 'Give a recording pictures or a video',
  calibration: 'Line the camera up with the radar',
  label: 'Add, change, import and export labels',
  track: 'Follow objects from frame to frame',
  frame: 'List the objects in a frame',
  suggest: 'Suggest labels from a classifier or from camera boxes',
  crop: 'Browse, relabel and check crops',
  class: 'List, add and rename classes',
  dataset: 'Pin crops, split for training, validation and test',
  gan: 'Train and evaluate GANs, and generate crops',
  sweep: 'Train grids of GANs',
  synthetic: 'Reject or remove synthetic crops',
  model: 'Export a network as ONNX',
  detector: 'List the detectors',
  transformer: 'Train and evaluate RD-Transformers',
  evaluation: "Show the RD-Transformers' Pd and Pfa curves",
  classifier: 'Train the classifier of FMCW detections',
  run: 'List, measure and export runs; improve their detector',
  verdict: 'Say which detections are targets',
  zone: 'Exclude zones from the review',
  stretch: 'Mark frames as target-free',
  shard: 'Split detection, evaluation or a sweep over GPUs or nodes',
};
