import { add, axes, basisOf, dot, scale } from "./math.js";
import { pivotOf, sizeHandles } from "./transforms.js";

/** @import { SelectedEntity, Vector } from "../pitlane.js" */
/** @import { Lens, Point } from "./lens.js" */
/** @import { Model } from "./model.js" */

/** The length of an arm, in pixels. */
export const reach = 84;
export const axisNames = "xyz";

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * The parts of an entity's gizmo. Each has a data-handle that lists its axes, such as "x" or "xz".
 * @param {SelectedEntity} entity
 * @param {Model["tool"]} tool
 * @param {Lens} lens
 */
export function gizmoParts(entity, { mode, sized }, lens) {
  const pivot = pivotOf(entity);
  if (!pivot || lens.pixelAt(pivot) <= 0) return [];
  const pen = new Pen(lens, pivot);
  if (mode === "move") return entity.handles.some(({ position }) => position) ? moveParts(pen) : [];
  if (mode === "rotate") return entity.handles.some(({ rotation }) => rotation) ? rotateParts(pen) : [];
  const size = sizeHandles(entity, sized)?.size;
  if (!size) return [];
  const arms = basisOf(entity.rotation).flatMap((axis, i) => (size[i] ? pen.arm(i, axis, blockTip) : []));
  return [...arms, handle("xyz", svg("path", { class: "tip", d: blockTip(pen.middle) }))];
}

/**
 * The world's axes as they are seen now, for a corner of the picture.
 * @param {Lens} lens
 */
export function compassParts(lens) {
  const farthestFirst = [0, 1, 2].sort((a, b) => lens.forward[b] - lens.forward[a]);
  return farthestFirst.map((i) => {
    const [x, y] = [lens.right[i] * 22, -lens.up[i] * 22];
    const parts = [svg("path", { d: `M0 0L${x} ${y}` }), svg("circle", { cx: x, cy: y, r: 7 })];
    return svg("g", { class: axisNames[i] }, ...parts, svg("text", { x, y }, axisNames[i].toUpperCase()));
  });
}

/** Draws around a pivot, in units of one arm. */
class Pen {
  /**
   * @param {Lens} lens
   * @param {Vector} pivot
   */
  constructor(lens, pivot) {
    this.sight = lens.sightTo(pivot);
    this.middle = lens.project(pivot);
    const unit = lens.pixelAt(pivot) * reach;
    this.at = (/** @type {Vector} */ offset) => lens.project(add(pivot, offset, unit));
  }

  /** @param {Vector[]} offsets */
  path(offsets) {
    return polyline(offsets.map(this.at));
  }

  /**
   * Nothing for an axis that points at the eye, since it could not be dragged along.
   * @param {number} index
   * @param {Vector} axis
   * @param {(end: Point, from: Point) => string} tip
   */
  arm(index, axis, tip) {
    if (Math.abs(dot(axis, this.sight)) > 0.985) return [];
    const end = svg("path", { class: "tip", d: tip(this.at(axis), this.middle) });
    return handle(axisNames[index], ...stroke(this.path([scale(axis, 0.16), axis])), end);
  }
}

/** @param {Pen} pen */
function moveParts(pen) {
  const [inner, outer] = [0.28, 0.56];
  const planes = axes.flatMap((normal, i) => {
    if (Math.abs(dot(normal, pen.sight)) < 0.2) return [];
    const [u, v] = [0, 1, 2].filter((other) => other !== i);
    const corner = (/** @type {number} */ a, /** @type {number} */ b) => add(scale(axes[u], a), axes[v], b);
    const d = `${pen.path([corner(inner, inner), corner(outer, inner), corner(outer, outer), corner(inner, outer)])}Z`;
    const plane = handle(axisNames[u] + axisNames[v], svg("path", { class: "plane", d }));
    plane.setAttribute("class", axisNames[i]);
    return plane;
  });
  const middle = svg("circle", { class: "middle", cx: pen.middle.x, cy: pen.middle.y, r: 3 });
  return [middle, ...axes.flatMap((axis, i) => pen.arm(i, axis, arrowTip)), ...planes];
}

/** @param {Pen} pen */
function rotateParts(pen) {
  const sides = 48;
  return axes.map((_, i) => {
    const [u, v] = [axes[(i + 1) % 3], axes[(i + 2) % 3]];
    const nearest = Math.atan2(-dot(v, pen.sight), -dot(u, pen.sight));
    /** @param {number} spread the angle to cover, about the point nearest the eye */
    const arc = (spread) =>
      pen.path(
        Array.from({ length: sides + 1 }, (_, side) => {
          const angle = nearest + spread * (side / sides - 0.5);
          return add(scale(u, Math.cos(angle)), v, Math.sin(angle));
        }),
      );
    const facesEye = Math.abs(pen.sight[i]) > 0.9;
    const whole = arc(2 * Math.PI);
    return handle(axisNames[i], svg("path", { class: "far", d: whole }), ...stroke(facesEye ? whole : arc(Math.PI)));
  });
}

/** @type {(name: string, ...parts: Element[]) => Element} */
const handle = (name, ...parts) => svg("g", { class: name, "data-handle": name }, ...parts);

/**
 * A line, over a wider one that is unseen and catches the pointer.
 * @param {string} d
 */
const stroke = (d) => [svg("path", { class: "grip", d }), svg("path", { class: "stroke", d })];

/** @param {Point[]} points */
const polyline = (points) => `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

/** @type {(end: Point, from: Point) => string} */
function arrowTip({ x, y }, from) {
  const angle = Math.atan2(y - from.y, x - from.x);
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  const point = { x: x + 13 * dx, y: y + 13 * dy };
  return `${polyline([point, { x: x - 5.5 * dy, y: y + 5.5 * dx }, { x: x + 5.5 * dy, y: y - 5.5 * dx }])}Z`;
}

/** @param {Point} at */
const blockTip = ({ x, y }) => `M${x - 5.5} ${y - 5.5}h11v11h-11z`;
