import { getOrMake } from "../../../support/collections.ts";

interface Link<Point> {
  from: Point;
  to: Point;
}

/** The links that lie on a cycle, by Kosaraju's two searches. It uses no stack but its own. */
export function onCycles<Point, Each extends Link<Point>>(
  links: readonly (Each & Link<Point>)[],
): Each[] {
  const [forward, backward] = [new Map<Point, Point[]>(), new Map<Point, Point[]>()];
  for (const { from, to } of links) {
    getOrMake(forward, from, () => []).push(to);
    getOrMake(backward, to, () => []).push(from);
  }
  const component = new Map<Point, Point>();
  for (const root of finishingOrder(forward).reverse()) {
    const pending = [root];
    for (const point of pending) {
      if (component.has(point)) continue;
      component.set(point, root);
      for (const next of backward.get(point) ?? []) pending.push(next);
    }
  }
  return links.filter(({ from, to }) => component.get(from) === component.get(to));
}

function finishingOrder<Point>(forward: Map<Point, Point[]>): Point[] {
  const [order, seen]: [Point[], Set<Point>] = [[], new Set()];
  const pending = [...forward.keys()].map((point) => ({ point, isDone: false }));
  for (let top = pending.pop(); top; top = pending.pop()) {
    const { point, isDone } = top;
    if (isDone) order.push(point);
    if (seen.has(point)) continue;
    seen.add(point);
    pending.push({ point, isDone: true });
    for (const next of forward.get(point) ?? []) pending.push({ point: next, isDone: false });
  }
  return order;
}
