/*
 * The CVB0 update. For each distinct word w of a document d, over that document's labels k:
 *
 *   γ_k ∝ (N_kw − γ_k + η) / (N_k − γ_k + Vη) · (N_dk − γ_k + α)
 *
 * Most documents have two or three labels. Their loops keep the document's counts in registers, store no γ for the
 * last label, and multiply through by the denominators, which leaves one division a word.
 *
 * Two things reach the same fixed point sooner. γ moves `stride` times as far as the update says, unless that would
 * make a part of it negative (over-relaxation). And a document that has settled rests for some sweeps.
 */
import { KINDS, type Layout, VISIT_SIZE } from "./layout.js";

const RESTING_SWEEPS = 3;

/** Sweeps the block that a word shard meets in one of a sweep's `shards` phases. */
export function sweepBlock(layout: Layout, wordShard: number, phase: number): void {
  const { shards, runStart } = layout;
  const run = (((wordShard + phase) % shards) * shards + wordShard) * KINDS;
  const totals = layout.totals[wordShard];
  layout.moved[wordShard] +=
    sweepTwoLabels(layout, totals, runStart[run], runStart[run + 1]) +
    // These two count what moves twice, as a loss and as a gain.
    sweepThreeLabels(layout, totals, runStart[run + 1], runStart[run + 2]) / 2 +
    sweepManyLabels(layout, totals, runStart[run + 2], runStart[run + 3]) / 2;
}

// No branch here or in the loops holds arithmetic that the first sweeps skip: V8 would discard their code on reaching it.
const isResting = (visits: Int32Array, visit: number): boolean => visits[visit + 5]-- > 0;

function settle({ visits, calm }: Layout, visit: number, moved: number): void {
  visits[visit + 5] = moved < calm * (visits[visit + 3] - visits[visit + 2]) ? RESTING_SWEEPS : 0;
}

function sweepTwoLabels(layout: Layout, totals: Float64Array, firstVisit: number, endVisit: number): number {
  const { alpha, eta, visits, counts, pairCells, gamma, cellCounts, slotCounts, slotLabels } = layout;
  const stride = layout.stride[0];
  const shortening = 1 / stride;
  let moved = 0;
  for (let visit = firstVisit; visit < endVisit; visit += VISIT_SIZE) {
    if (isResting(visits, visit)) continue;
    const before = moved;
    const slot = visits[visit];
    const endEntry = visits[visit + 3];
    const total0 = totals[slotLabels[slot]];
    const total1 = totals[slotLabels[slot + 1]];
    const own0 = slotCounts[slot] + alpha;
    const own1 = slotCounts[slot + 1] + alpha;
    let gain = 0;
    for (let entry = visits[visit + 2], pair = visits[visit + 4]; entry < endEntry; entry++, pair += 2) {
      const cell0 = pairCells[pair];
      const cell1 = pairCells[pair + 1];
      const count0 = cellCounts[cell0];
      const count1 = cellCounts[cell1];
      const gamma0 = gamma[pair];
      const gamma1 = 1 - gamma0;
      const weight0 = (count0 - gamma0 + eta) * (total1 - gamma1) * (own0 - gamma0 + gain);
      const weight1 = (count1 - gamma1 + eta) * (total0 - gamma0) * (own1 - gamma1 - gain);
      let step = (stride * weight0) / (weight0 + weight1) - stride * gamma0;
      const short = step * shortening;
      if (Math.abs(gamma0 - 0.5 + step) > 0.5) step = short;
      const change = counts[entry] * step;
      gamma[pair] = gamma0 + step;
      cellCounts[cell0] = count0 + change;
      cellCounts[cell1] = count1 - change;
      gain += change;
      moved += Math.abs(change);
    }
    slotCounts[slot] += gain;
    slotCounts[slot + 1] -= gain;
    totals[slotLabels[slot]] = total0 + gain;
    totals[slotLabels[slot + 1]] = total1 - gain;
    settle(layout, visit, moved - before);
  }
  return moved;
}

function sweepThreeLabels(layout: Layout, totals: Float64Array, firstVisit: number, endVisit: number): number {
  const { alpha, eta, visits, counts, pairCells, gamma, cellCounts, slotCounts, slotLabels } = layout;
  const stride = layout.stride[0];
  const shortening = 1 / stride;
  let moved = 0;
  for (let visit = firstVisit; visit < endVisit; visit += VISIT_SIZE) {
    if (isResting(visits, visit)) continue;
    const before = moved;
    const slot = visits[visit];
    const endEntry = visits[visit + 3];
    const total0 = totals[slotLabels[slot]];
    const total1 = totals[slotLabels[slot + 1]];
    const total2 = totals[slotLabels[slot + 2]];
    const own0 = slotCounts[slot] + alpha;
    const own1 = slotCounts[slot + 1] + alpha;
    const own2 = slotCounts[slot + 2] + alpha;
    let gain0 = 0;
    let gain1 = 0;
    for (let entry = visits[visit + 2], pair = visits[visit + 4]; entry < endEntry; entry++, pair += 3) {
      const cell0 = pairCells[pair];
      const cell1 = pairCells[pair + 1];
      const cell2 = pairCells[pair + 2];
      const count0 = cellCounts[cell0];
      const count1 = cellCounts[cell1];
      const count2 = cellCounts[cell2];
      const gamma0 = gamma[pair];
      const gamma1 = gamma[pair + 1];
      const gamma2 = 1 - gamma0 - gamma1;
      const rest0 = total0 - gamma0;
      const rest1 = total1 - gamma1;
      const rest2 = total2 - gamma2;
      const weight0 = (count0 - gamma0 + eta) * rest1 * rest2 * (own0 - gamma0 + gain0);
      const weight1 = (count1 - gamma1 + eta) * rest0 * rest2 * (own1 - gamma1 + gain1);
      const weight2 = (count2 - gamma2 + eta) * rest0 * rest1 * (own2 - gamma2 - gain0 - gain1);
      const scale = stride / (weight0 + weight1 + weight2);
      let step0 = weight0 * scale - stride * gamma0;
      let step1 = weight1 * scale - stride * gamma1;
      const count = counts[entry];
      const short0 = step0 * shortening;
      const short1 = step1 * shortening;
      if (gamma0 + step0 < 0 || gamma1 + step1 < 0 || step0 + step1 > gamma2) {
        step0 = short0;
        step1 = short1;
      }
      const change0 = count * step0;
      const change1 = count * step1;
      gamma[pair] = gamma0 + step0;
      gamma[pair + 1] = gamma1 + step1;
      cellCounts[cell0] = count0 + change0;
      cellCounts[cell1] = count1 + change1;
      cellCounts[cell2] = count2 - change0 - change1;
      gain0 += change0;
      gain1 += change1;
      moved += Math.abs(change0) + Math.abs(change1) + Math.abs(change0 + change1);
    }
    slotCounts[slot] += gain0;
    slotCounts[slot + 1] += gain1;
    slotCounts[slot + 2] -= gain0 + gain1;
    totals[slotLabels[slot]] = total0 + gain0;
    totals[slotLabels[slot + 1]] = total1 + gain1;
    totals[slotLabels[slot + 2]] = total2 - gain0 - gain1;
    settle(layout, visit, (moved - before) / 2);
  }
  return moved;
}

function sweepManyLabels(layout: Layout, totals: Float64Array, firstVisit: number, endVisit: number): number {
  const { alpha, eta, visits, counts, pairCells, gamma, cellCounts, slotCounts, slotLabels } = layout;
  const weights = new Float64Array(totals.length);
  const sizes = new Float64Array(totals.length);
  const stride = layout.stride[0];
  let moved = 0;
  for (let visit = firstVisit; visit < endVisit; visit += VISIT_SIZE) {
    if (isResting(visits, visit)) continue;
    const before = moved;
    const slot = visits[visit];
    const arity = visits[visit + 1];
    const checked = stride > 1 || visit === firstVisit ? arity : 0;
    for (let index = 0; index < arity; index++) sizes[index] = totals[slotLabels[slot + index]];
    const endEntry = visits[visit + 3];
    for (let entry = visits[visit + 2], pair = visits[visit + 4]; entry < endEntry; entry++, pair += arity) {
      let sum = 0;
      for (let index = 0; index < arity; index++) {
        const old = gamma[pair + index];
        const weight =
          ((cellCounts[pairCells[pair + index]] - old + eta) / (sizes[index] - old)) *
          (slotCounts[slot + index] - old + alpha);
        weights[index] = weight;
        sum += weight;
      }
      const scale = 1 / sum;
      const count = counts[entry];
      let length = stride;
      for (let index = 0; index < checked; index++) {
        if (gamma[pair + index] + stride * (weights[index] * scale - gamma[pair + index]) < 0) length = 1;
      }
      for (let index = 0; index < arity; index++) {
        const old = gamma[pair + index];
        const step = length * (weights[index] * scale - old);
        const change = count * step;
        gamma[pair + index] = old + step;
        cellCounts[pairCells[pair + index]] += change;
        slotCounts[slot + index] += change;
        sizes[index] += change;
        moved += Math.abs(change);
      }
    }
    for (let index = 0; index < arity; index++) totals[slotLabels[slot + index]] = sizes[index];
    settle(layout, visit, (moved - before) / 2);
  }
  return moved;
}
