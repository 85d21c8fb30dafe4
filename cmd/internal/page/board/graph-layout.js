// Positions for a graph's nodes, by stress majorization (Gansner, Koren and North, 2004): each node moves in turn
// to where its distances on the screen best match its distances in the graph.

/** @import { Graph, Point } from "./layout.js" */

const EDGE_LENGTH = 1.9;
/** No two nodes come closer than this, so that each can be tapped. */
const CLEARANCE = 1.15;
const MARGIN = 0.6;
/** The rounds times the pairs of nodes stay below this, which takes a fraction of a second. */
const WORK = 2e7;

/**
 * The key is the list of nodes, so that they stay put while edges are drawn between them.
 * @type {WeakMap<string[], Point[]>}
 */
const known = new WeakMap();

/** @param {Graph} graph */
export function nodePositions(graph) {
  const points = known.get(graph.nodes) ?? framed(separated(majorized(hopCounts(graph))));
  known.set(graph.nodes, points);
  return points;
}

/**
 * Returns the fewest edges between each two nodes. Those that no path joins count as a little further than any.
 * @param {Graph} graph
 */
function hopCounts({ nodes, edges }) {
  const neighbors = nodes.map(() => /** @type {number[]} */ ([]));
  for (const [one, other] of edges) {
    neighbors[one].push(other);
    neighbors[other].push(one);
  }
  let longest = 1;
  const table = nodes.map((_, start) => {
    const hops = new Int16Array(nodes.length).fill(-1);
    hops[start] = 0;
    const queue = [start];
    for (const node of queue) {
      for (const next of neighbors[node]) {
        if (hops[next] >= 0) continue;
        hops[next] = hops[node] + 1;
        queue.push(next);
      }
      longest = Math.max(longest, hops[node]);
    }
    return hops;
  });
  return table.map((hops) => hops.map((count) => (count < 0 ? longest + 1 : count)));
}

/** @param {Int16Array[]} hops */
function majorized(hops) {
  const farthest = (/** @type {number[]} */ ...from) => {
    const nearness = [...hops.keys()].map((node) => Math.min(...from.map((pivot) => hops[pivot][node])));
    return nearness.indexOf(Math.max(...nearness));
  };
  // The start measures each node against two pairs of distant ones. The sines part nodes that measure alike.
  const west = farthest(0);
  const east = farthest(west);
  const north = farthest(west, east);
  const south = farthest(north);
  const points = hops.map((to, node) => ({
    x: to[west] - to[east] + Math.cos(2.4 * node) / 2,
    y: to[north] - to[south] + Math.sin(2.4 * node) / 2,
  }));
  const rounds = hops.length > 1 ? Math.min(200, WORK / hops.length ** 2) : 0;
  for (let round = 0; round < rounds; round++) {
    points.forEach((point, node) => Object.assign(point, bestPosition(point, points, hops[node])));
  }
  return points;
}

/**
 * @param {Point} point
 * @param {Point[]} points
 * @param {Int16Array} hops from the point to each
 */
function bestPosition(point, points, hops) {
  let [x, y, weights] = [0, 0, 0];
  for (let node = 0; node < points.length; node++) {
    if (hops[node] === 0) continue;
    const [right, down] = [point.x - points[node].x, point.y - points[node].y];
    const stretch = (hops[node] * EDGE_LENGTH) / (Math.sqrt(right * right + down * down) || 1);
    const weight = 1 / hops[node] ** 2;
    x += weight * (points[node].x + right * stretch);
    y += weight * (points[node].y + down * stretch);
    weights += weight;
  }
  return { x: x / weights, y: y / weights };
}

/**
 * Moves each node along a spiral until it is clear of those before it.
 * @param {Point[]} points
 */
function separated(points) {
  /** @type {Point[]} */
  const placed = [];
  const isTaken = (/** @type {Point} */ { x, y }) =>
    placed.some((other) => (other.x - x) ** 2 + (other.y - y) ** 2 < CLEARANCE ** 2);
  for (const point of points) {
    let tried = point;
    for (let step = 1; isTaken(tried); step *= 1.05) {
      const [radius, angle] = [step / 6, 50 * Math.log(step)];
      tried = { x: point.x + radius * Math.cos(angle), y: point.y + radius * Math.sin(angle) };
    }
    placed.push(tried);
  }
  return placed;
}

/** @param {Point[]} points */
function framed(points) {
  const left = Math.min(...points.map(({ x }) => x)) - MARGIN;
  const top = Math.min(...points.map(({ y }) => y)) - MARGIN;
  return points.map(({ x, y }) => ({ x: x - left, y: y - top }));
}
