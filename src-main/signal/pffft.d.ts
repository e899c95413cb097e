declare module '@echogarden/pffft-wasm/simd' {
  interface Pffft {
    HEAPF32: Float32Array;
    HEAPF64: Float64Array;
    _pffft_new_setup(length: number, kind: number): number;
    _pffft_aligned_malloc(bytes: number): number;
    _pffft_aligned_free(address: number): void;
    _pffft_transform(setup: number, input: number, output: number, work: number, direction: number): void;
    _pffft_transform_ordered(setup: number, input: number, output: number, work: number, direction: number): void;
    _pffft_zreorder(setup: number, input: number, output: number, direction: number): void;
    _pffft_zconvolve_accumulate(setup: number, first: number, second: number, sum: number, scale: number): void;
  }
  export default function load(): Promise<Pffft>;
}
