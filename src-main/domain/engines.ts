export const GPU_ENGINES = ['cuda', 'dml', 'coreml', 'webgpu', 'tensorflow'] as const;
export const ENGINE_NAMES = ['cpu', ...GPU_ENGINES] as const;
export const ENGINE_SETTINGS = ['auto', ...ENGINE_NAMES] as const;
/** The engines that need installing. */
export const GPU_PARTS = ['cuda', 'tensorflow'] as const;

export type GpuPart = (typeof GPU_PARTS)[number];
export type GpuEngine = (typeof GPU_ENGINES)[number];
export type EngineName = (typeof ENGINE_NAMES)[number];
export type EngineSetting = (typeof ENGINE_SETTINGS)[number];

export const ENGINE_TITLES: Record<EngineSetting, string> = {
  auto: 'Automatic',
  cpu: 'CPU',
  cuda: 'CUDA',
  dml: 'DirectML',
  coreml: 'Core ML',
  webgpu: 'WebGPU',
  tensorflow: 'TensorFlow',
};

/** Of the probe's networks. An engine that crawls through the small step is spared the rest; TensorFlow only trains. */
export interface Timings {
  smallStepMs: number;
  largeStepMs?: number;
  inferenceMs?: number;
}

/** What is known of one engine on one machine. */
export interface Finding {
  state: 'works' | 'absent' | 'failed' | 'untested';
  /** A sentence. */
  detail: string;
  timings?: Timings;
}

export type Findings = Record<EngineName, Finding>;

export interface Choice {
  engine: EngineName;
  /** A sentence. */
  reason: string;
}

/** One detector on the radar of the RD-Transformer paper's table 1. */
export interface RealTime {
  detector: string;
  microsecondsPerCell: number;
  /** The time taken over the time that the radar takes: up to 1 keeps pace. */
  realTimeFactor: number;
  devicesNeeded: number;
}
