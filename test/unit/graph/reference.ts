// The matcher for one pair of texts, in plain loops and double precision. It shares no code with the graph.

const sum = (values) => values.reduce((total, value) => total + value, 0);
const dot = (u, v) => sum(u.map((value, at) => value * v[at]));
const plus = (...vectors) => vectors[0].map((_, at) => sum(vectors.map((vector) => vector[at])));
const times = (vector, factor) => vector.map((value) => value * factor);
const cosine = (u, v) => dot(u, v) / Math.sqrt(dot(u, u) * dot(v, v));
const logistic = (x) => 1 / (1 + Math.exp(-x));
const relu = (x) => Math.max(0, x);
const range = (count) => [...Array(count).keys()];
const weightedMean = (vectors, weights) => plus(...vectors.map((v, at) => times(v, weights[at] / sum(weights))));
const largest = (values, k) => range(k).map((at) => values.toSorted((a, b) => b - a)[at] ?? 0);

/** A row vector times a row-major matrix. */
function through(vector, matrix) {
  const columns = matrix.length / vector.length;
  return range(columns).map((column) => sum(vector.map((value, row) => value * matrix[row * columns + column])));
}

function lstm(inputs, kernel, bias) {
  const units = bias.length / 4;
  let h = range(units).fill(0);
  let c = h;
  return inputs.map((x) => {
    const z = plus(through([...x, ...h], kernel), bias);
    const [i, f, g, o] = range(4).map((gate) => z.slice(gate * units, (gate + 1) * units));
    c = range(units).map((u) => logistic(f[u]) * c[u] + logistic(i[u]) * Math.tanh(g[u]));
    h = range(units).map((u) => logistic(o[u]) * Math.tanh(c[u]));
    return h;
  });
}

function statesOf({ config, weights }, embeddings) {
  const x = embeddings.map((e) => e.slice(0, config.lstm.inputSize));
  const forward = lstm(x, weights['forward.kernel'], weights['forward.bias']);
  if (config.lstm.directions === 1) return forward;
  const backward = lstm(x.toReversed(), weights['backward.kernel'], weights['backward.bias']).toReversed();
  return forward.map((state, t) => [...state, ...backward[t]]);
}

export function encodeText(model, ids) {
  const { config, weights, table, logPieceWeights } = model;
  const e = ids.map((id) => range(config.embeddingSize).map((d) => table[id * config.embeddingSize + d]));
  const a = ids.map((id) => Math.exp(logPieceWeights[id]));
  const mean = weightedMean(e, a);
  const h = config.lstm && statesOf(model, e);
  const positions = e.map((_, t) => {
    if (config.position === 'states') return h[t];
    if (config.position === 'joined') return [...h[t], ...e[t]];
    const inText = plus(e[t], times(mean, weights['position.meanGain'][0]));
    return h ? plus(inText, through(h[t], weights['position.projection'])) : inText;
  });
  let summary = mean;
  if (h && config.textVectors) {
    const attention = a.map((weight, t) => weight * Math.exp(dot(h[t], weights['summary.gate'])));
    summary = weightedMean(
      e.map((_, t) => plus(e[t], through(h[t], weights['summary.projection']))),
      attention,
    );
  }
  return { positions: config.positions === 'last' ? positions.slice(-1) : positions, mean, summary };
}

function interaction({ config, weights }, u, v, slice, slices) {
  if (config.interaction.kind === 'cosine') return cosine(u, v);
  const M = (row, column) => weights['interaction.matrices'][(row * slices + slice) * u.length + column];
  const bilinear = sum(u.flatMap((left, row) => v.map((right, column) => left * M(row, column) * right)));
  const bias = weights['interaction.bias'][slice];
  if (config.interaction.kind === 'bilinear') return bilinear + bias;
  const W = [...weights['interaction.query'], ...weights['interaction.passage']];
  return relu(bilinear + through([...u, ...v], W)[slice] + bias);
}

/** `matrices` is [slice][query position][passage position]. */
export function matchPair(model, query, passage) {
  const { config, weights } = model;
  const [x, y] = [encodeText(model, query.ids), encodeText(model, passage)];
  const slices = config.interaction.slices ?? 1;
  const matrices = range(slices).map((slice) =>
    x.positions.map((u) => y.positions.map((v) => interaction(model, u, v, slice, slices))),
  );
  const features = [];
  if (config.perPositionK) {
    const idf = query.idf.slice(-x.positions.length);
    const importance = x.positions.map((u, i) => idf[i] * Math.exp(dot(u, weights['query.gate'])));
    for (const matrix of matrices) {
      const byRow = matrix.map((row) => largest(row, config.perPositionK));
      features.push(...weightedMean(byRow, importance));
    }
  }
  for (const matrix of matrices) features.push(...largest(matrix.flat(), config.globalK));
  if (config.textVectors) features.push(cosine(x.mean, y.mean), cosine(x.summary, y.summary));
  const hidden = plus(through(features, weights['hidden.kernel']), weights['hidden.bias']).map(relu);
  const shortcut = config.shortcut ? dot(features, weights['output.shortcut']) : 0;
  return { matrices, features, score: dot(hidden, weights['output.kernel']) + weights['output.bias'][0] + shortcut };
}

export function hinge(model, examples, scale) {
  const losses = examples.flatMap(({ query, positive, negatives }) => {
    const scoreOf = (passage) => scale * matchPair(model, query, passage).score;
    return negatives.map((negative) => Math.max(0, 1 - scoreOf(positive) + scoreOf(negative)));
  });
  return sum(losses) / losses.length;
}
