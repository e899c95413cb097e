import { compiled } from 'cephes';

// As an ES module, Cephes compiles its WebAssembly in the background, and a call that comes first fails.
await compiled;

export { erf, igam, igamc, igami, incbet, lbeta, ndtri, stdtri } from 'cephes';
