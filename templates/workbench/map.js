// hexkit's own map, kept up to date with the files, on which a hex is chosen or a stroke is drawn.
//
// `path` is an action that returns map_pieces(), and `asked` its other keys. All else is optional:
//   overlay(grid, stroke, cursor)   SVG to lay over the map      describe(hex)   the words for the readout
//   onChoose(hex)                   a tap, or Enter              focus           a hex to keep in sight
//   onStroke(hexes)                 a drag draws, and Shift-drag pans; so do Shift and the arrow keys draw
//   threading                       a stroke is a line, and may be retraced
//   onDrawn(answer, revision)       the map shows all that was saved up to that revision
//   follow                          a map opens on so many hexes round the focus, whose neighbours stay in sight
//   whole                           all of the map is shown again when its size changes
//   margin                          hexes of blank paper about the map
import { html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "./vendor/htm-preact.js";
import { gridOf, number, same } from "./grid.js";
import { ask, shared, useShared } from "./server.js";

const LEGIBLE = 40; // px across a hex, from which a large map is given its detail
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const ZOOMS = { "+": "in", "=": "in", "-": "out", 0: "whole" };
const views = new Map(); // by map, as each was left

// Makes a drawing like a fresh one. What is the same stays, as a browser is slow to style a shape and its copies.
function mend(old, fresh) {
  if (!old.cloneNode().isEqualNode(fresh.cloneNode())) return old.replaceWith(fresh);
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  while (olds.at(-1)?.isEqualNode(freshes.at(-1))) for (const nodes of [olds, freshes]) nodes.pop();
  const kept = old.childNodes[olds.length] ?? null;
  for (const node of olds.splice(freshes.length)) node.remove();
  for (const node of freshes.splice(olds.length)) old.insertBefore(node, kept);
  olds.forEach((node, at) => node.isEqualNode(freshes[at]) || mend(node, freshes[at]));
}

export function HexMap(props) {
  const { revision, saving } = useShared();
  const [drawn, setDrawn] = useState();
  const [error, setError] = useState();
  const [cursor, setCursor] = useState();
  const [stroke, setStroke] = useState([]);
  const [viewport, pieces] = [useRef(), useRef()];
  const own = useRef({ have: new Map(), stroke: [] }).current;
  const grid = useMemo(() => drawn && gridOf(drawn), [drawn]);
  Object.assign(own, { props, grid });

  // One request at a time, and one more if anything has changed meanwhile.
  async function refresh() {
    own.again = own.busy;
    if (own.busy || shared.saving) return;
    own.busy = true;
    try {
      const { revision } = shared;
      const have = Object.fromEntries([...own.have].map(([name, { digest }]) => [name, digest]));
      const answer = await ask(own.props.path, { ...own.props.asked, close: own.close, have });
      if (!pieces.current) return;
      lay(answer.pieces);
      setDrawn(answer);
      setError();
      own.props.onDrawn?.(answer, revision);
    } catch (error) {
      setError(error.message);
    } finally {
      own.busy = false;
    }
    if (own.again) refresh();
  }
  useEffect(() => void refresh(), [revision, saving, JSON.stringify(props.asked)]);

  function lay(wanted) {
    const old = own.have;
    own.have = new Map();
    for (const [index, { name, digest, svg }] of wanted.entries()) {
      const group = old.get(name)?.group ?? document.createElementNS(pieces.current.namespaceURI, "g");
      if (svg) mend(group, Object.assign(group.cloneNode(), { innerHTML: svg }));
      if (!group.parentNode) pieces.current[index ? "append" : "prepend"](group);
      own.have.set(name, { digest, group });
      old.delete(name);
    }
    for (const { group } of old.values()) group.remove();
  }

  const pad = drawn ? (props.margin ?? 0) * 1.74 * drawn.radius : 0;
  const [x, y, width, height] = drawn?.box ?? [0, 0, 1, 1];
  const box = { x: x - pad, y: y - pad, width: width + 2 * pad, height: height + 2 * pad };
  const viewBox = Object.values(box).join(" ");
  useLayoutEffect(() => {
    if (!drawn) return;
    const grabs = (event) => !own.props.onStroke || event.shiftKey || event.button;
    if (own.camera) own.camera.rebound(box);
    else own.camera = hexkitCamera({ viewport: viewport.current, box, radius: drawn.radius, grabs });
    const old = own.box ?? box;
    own.box = box;
    // Where both edges have gone the same way, the map was renumbered and has left the view behind.
    const slid = (at, size) => (box[at] - old[at]) * (box[at] + box[size] - old[at] - old[size]) > (5 * drawn.radius) ** 2;
    if (own.name === drawn.name) return void ((props.whole || slid("x", "width") || slid("y", "height")) && own.camera.zoom("whole"));
    own.name = drawn.name;
    setCursor();
    if (views.has(drawn.name)) own.camera.look(views.get(drawn.name));
    else if (props.follow && props.focus) own.camera.frame(grid.around(props.focus, props.follow).map(grid.centre));
    else own.camera.zoom("whole");
  }, [viewBox, drawn?.name]);
  useEffect(() => {
    if (!own.camera || !props.focus) return;
    const point = grid.centre(props.focus);
    if (own.camera.hexWidth() < LEGIBLE / 2) own.camera.reveal(point);
    else own.camera.keepInSight(point);
    if (props.follow) for (const hex of grid.around(props.focus, 1)) own.camera.keepInSight(grid.centre(hex));
  }, [props.focus && number(props.focus), drawn?.name, props.follow && viewBox]);

  function rested({ detail: { from, to, hexWidth } }) {
    views.set(own.name, own.camera.view());
    const close = hexWidth >= LEGIBLE ? [from.x, from.y, to.x - from.x, to.y - from.y].map(Math.round) : null;
    if (String(close) === String(own.close ?? null)) return;
    own.close = close;
    refresh();
  }

  const numbered = (hex) => hex.column >= 0 && hex.row >= 0;
  function extend(hex) {
    if (!numbered(hex) || same(hex, own.stroke.at(-1))) return;
    const retraced = own.props.threading && same(hex, own.stroke.at(-2));
    setStroke((own.stroke = retraced ? own.stroke.slice(0, -1) : [...own.stroke, hex]));
  }
  function finish(keep = true) {
    if (keep && own.stroke.length) own.props.onStroke?.(own.stroke);
    own.pen = undefined;
    setStroke((own.stroke = []));
  }

  function pressed(event) {
    if (!own.camera || !props.onStroke || event.button || event.shiftKey || !event.isPrimary) return;
    viewport.current.setPointerCapture(event.pointerId);
    own.pen = own.camera.under(event);
    extend(grid.at(own.pen));
  }
  function moved(event) {
    if (!own.camera || own.camera.isDragging() || !event.isPrimary) return;
    const point = own.camera.under(event);
    const hex = grid.at(point);
    if (!same(hex, cursor)) setCursor(numbered(hex) ? hex : undefined);
    if (!own.pen) return;
    // A quick hand skips hexes. A line takes only those whose middle it crosses, so that it does not zigzag.
    const steps = Math.ceil(grid.apart(own.pen, point) / (grid.radius / 4));
    for (let step = 1; step <= steps; step++) {
      const between = Object.fromEntries(["x", "y"].map((at) => [at, own.pen[at] + ((point[at] - own.pen[at]) * step) / steps]));
      const crossed = grid.at(between);
      if (!props.threading || grid.apart(grid.centre(crossed), between) < grid.radius * 0.72) extend(crossed);
    }
    own.pen = point;
  }
  function released(event) {
    if (!own.pen) return;
    extend(grid.at(own.camera.under(event)));
    finish();
  }

  function keyed(event) {
    if (!own.camera || event.altKey || event.ctrlKey || event.metaKey) return;
    const from = cursor ?? props.focus ?? grid.at(own.camera.view());
    if (ZOOMS[event.key]) own.camera.zoom(ZOOMS[event.key]);
    else if (ARROWS[event.key]) {
      const [across, down] = cursor || props.focus ? ARROWS[event.key] : [0, 0];
      const to = { column: Math.max(0, from.column + across), row: Math.max(0, from.row + down) };
      if (event.shiftKey && props.onStroke) [from, to].forEach(extend);
      setCursor(to);
      own.camera.keepInSight(grid.centre(to));
    } else if (event.key === "Enter" || event.key === " ") {
      if (props.onStroke) props.onStroke([from]);
      else props.onChoose?.(from, true);
    } else if (event.key === "Escape") finish(false);
    else return;
    event.preventDefault();
  }

  const zoomer = (how, label) => html`<button data-zoom=${how} aria-label=${label} onClick=${() => own.camera?.zoom(how)} />`;
  return html`
    <div class="window">
      <div class="viewport ${props.onStroke ? "drawing-on" : ""}" ref=${viewport} style=${{ background: drawn?.paper }} tabindex="0"
        role="application" aria-label="Map of ${drawn?.title ?? "the campaign"}" aria-describedby="map-keys"
        onPointerDown=${pressed} onPointerMove=${moved} onPointerUp=${released} onPointerCancel=${() => finish(false)}
        onPointerLeave=${() => setCursor()} onKeyDown=${keyed} onKeyUp=${(event) => event.key === "Shift" && !own.pen && finish()}
        onBlur=${() => finish()} onrested=${rested}
        ontapped=${({ detail }) => numbered(grid.at(detail.point)) && props.onChoose?.(grid.at(detail.point))}>
        <div class="canvas">
          <svg class="drawing" viewBox=${viewBox} aria-hidden="true" ref=${pieces} />
          <svg class="overlay" viewBox=${viewBox} aria-hidden="true">
            ${grid && props.overlay?.(grid, stroke, cursor)}
            ${grid && cursor && html`<path class="hovered" d=${grid.outline([cursor])} />`}
          </svg>
        </div>
      </div>
      ${error && html`<p class="problem error over-map" role="alert">${error}</p>`}
      <p class="readout" aria-live="polite">${cursor && (props.describe?.(cursor) ?? number(cursor))}</p>
      <div class="zoom">${zoomer("in", "Zoom in")}${zoomer("out", "Zoom out")}${zoomer("whole", "Show the whole map")}</div>
      <p class="note map-keys" id="map-keys">
        ${props.onStroke ? "Arrow keys move, Enter marks a hex, and Shift with the arrows draws." : "Arrow keys move, and Enter chooses a hex."}
        ${" "}+ and − zoom.
      </p>
    </div>`;
}
