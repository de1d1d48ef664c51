// The entry point of the kernel's second module, which makes and scans passage vectors for any model.
// ../passageVectors.ts, ../pieceProducts.ts and ../sketchScanner.ts declare these exports for TypeScript.
export { dot, dotBytes, reserve, weightedSum } from './vectors';
export { byDistance, groups, keywords, pinned, places, query, scores, select, sketches, WINDOW } from './sketchScan';
