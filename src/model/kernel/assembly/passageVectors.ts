// The entry point of the kernel's second module, which makes and scans passage vectors for any model.
// ../passageVectors.ts and ../sketchScanner.ts declare these exports for TypeScript.
export { normalize, reserve, weightedSum } from './vectors';
export { byDistance, groups, keywords, pinned, places, query, scores, select, WINDOW } from './sketchScan';
