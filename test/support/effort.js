/** CI sets this to stay inside its time. The slowest suites then try a fixed sample of their cases. */
export const IS_QUICK = Boolean(process.env.MCPROOF_QUICK);

/** Whether to try the case at this index: any, or in a quick run the first few and a fifth of the rest. */
export function isSampled(index, always) {
  return !IS_QUICK || index < always || (Math.imul(index, 0x9e3779b1) >>> 16) % 5 === 0;
}

export const sampled = (cases, always) => cases.filter((_, index) => isSampled(index, always));

/** The number of runs of a slow property test. */
export const runs = (usual) => Math.ceil(usual * Number(process.env.MCPROOF_RUNS ?? (IS_QUICK ? 0.4 : 1)));
