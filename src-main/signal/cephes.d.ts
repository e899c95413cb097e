// The package has types, but its "exports" hide them.
declare module 'cephes' {
  export const compiled: Promise<void>;
  export function erf(x: number): number;
  export function igam(a: number, x: number): number;
  export function igamc(a: number, x: number): number;
  export function incbet(a: number, b: number, x: number): number;
  export function igami(a: number, upperTail: number): number;
  export function lbeta(a: number, b: number): number;
  export function ndtri(probability: number): number;
  export function stdtri(degreesOfFreedom: number, probability: number): number;
}
