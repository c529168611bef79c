"use strict";
// Draws the timeline. A frame costs a binary search for each pixel of each lane, however many slices there are.
(() => {
  const { duration, styles, rows, arrows: packedArrows } = weft.data.timeline;
  const LABELS = 170, AXIS = 26, LANE = 16, GAP = 8, MOST_ARROWS = 400, NARROWEST = 200;
  const total = Math.max(duration, NARROWEST);

  /** The packed numbers, dealt into so many columns. */
  function unpack(base64, width) {
    const bytes = atob(base64);
    let count = 0;
    for (let i = 0; i < bytes.length; i++) if (bytes.charCodeAt(i) < 128) count++;
    const columns = Array.from({ length: width }, () => new Float64Array(count / width));
    for (let i = 0, n = 0, value = 0, scale = 1; i < bytes.length; i++) {
      const byte = bytes.charCodeAt(i);
      value += (byte & 127) * scale;
      scale *= 128;
      if (byte < 128) {
        columns[n % width][Math.floor(n++ / width)] = value;
        value = 0;
        scale = 1;
      }
    }
    return columns;
  }

  const lanes = [];
  let height = AXIS;
  for (const row of rows) {
    row.top = height;
    for (const packed of row.lanes) {
      const [starts, ends, style, peer, amount] = unpack(packed, 5);
      for (let i = 0, time = 0; i < starts.length; i++) {
        starts[i] += time;
        time = ends[i] += starts[i];
      }
      lanes.push({ top: height, starts, ends, style, peer, amount });
      height += LANE;
    }
    row.bottom = height = Math.max(height, row.top + LANE);
    height += GAP;
  }
  const [sent, flight, sender, receiver] = unpack(packedArrows, 4);
  for (let i = 1; i < sent.length; i++) sent[i] += sent[i - 1];

  const add = (parent, tag, css, text = "") => {
    const element = parent.appendChild(document.createElement(tag));
    element.style.cssText = css;
    element.textContent = text;
    return element;
  };
  const panel = document.getElementById("timeline");
  const bar = add(panel, "div", "display:flex;flex-wrap:wrap;gap:6px 12px;align-items:center;font-size:13px;margin-bottom:8px");
  const canvas = add(panel, "canvas", `display:block;width:100%;height:${height}px;cursor:grab;touch-action:pan-y`);
  const status = add(panel, "div", "font-size:13px;color:#5a6675");
  const tip = add(panel, "div", "position:fixed;display:none;pointer-events:none;white-space:pre-wrap;max-width:420px;overflow-wrap:anywhere;" +
    "font-size:13px;background:#fff;border:1px solid #aab3bf;border-radius:4px;padding:4px 8px");
  const pen = canvas.getContext("2d");
  let from = 0, span = total, pending = false;

  const width = () => Math.max(1, canvas.clientWidth - LABELS);
  const xOf = (time) => LABELS + ((time - from) / span) * width();
  const timeOf = (x) => from + ((x - LABELS) / width()) * span;

  function unitOf(nanos) {
    return nanos >= 1e9 ? [1e9, "s"] : nanos >= 1e6 ? [1e6, "ms"] : nanos >= 1e3 ? [1e3, "µs"] : [1, "ns"];
  }

  function show(nanos) {
    const [size, unit] = unitOf(nanos);
    return weft.number(nanos / size) + " " + unit;
  }

  /** The index of the first value above the time. */
  function after(values, time) {
    let low = 0, high = values.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (values[middle] > time) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  function drawAxis() {
    const rough = (span / width()) * 130, power = 10 ** Math.floor(Math.log10(rough));
    const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
    const [size, unit] = unitOf(from + span);
    const digits = Math.max(0, Math.ceil(Math.log10(size / step) - 1e-9));
    for (let time = Math.ceil(from / step) * step; time <= from + span; time += step) {
      pen.fillStyle = "#dde3ea";
      pen.fillRect(Math.round(xOf(time)), 4, 1, height);
      pen.fillStyle = "#5a6675";
      pen.fillText((time / size).toFixed(digits) + " " + unit, xOf(time) + 4, 12);
    }
  }

  /** A pixel that holds several slices shows the one at its middle, so that colours keep their true shares. */
  function drawLane({ top, starts, ends, style }) {
    const pixels = width(), perPixel = span / pixels;
    for (let x = 0; x < pixels; ) {
      const left = from + x * perPixel, middle = left + perPixel / 2;
      const at = after(ends, middle);
      if (at < starts.length && starts[at] <= middle) {
        const right = Math.min(pixels, Math.max(x + 1, Math.round((ends[at] - from) / perPixel)));
        drawSlice(styles[style[at]], x, right - x, top);
        x = right;
      } else {
        const first = after(ends, left);
        if (first < starts.length && starts[first] < left + perPixel) {
          pen.fillStyle = styles[style[first]].colour + "50";
          pen.fillRect(LABELS + x, top, 1, LANE - 1);
        }
        x++;
      }
    }
  }

  function drawSlice({ name, kind, colour }, x, pixels, top) {
    pen.fillStyle = colour;
    pen.fillRect(LABELS + x, top, pixels > 4 ? pixels - 0.5 : pixels, LANE - 1);
    if (pixels > 36) {
      pen.fillStyle = ["idle", "body", "barrier", "collective"].includes(kind) ? "#1c2430" : "#fff";
      pen.fillText(name.slice(0, Math.floor((pixels - 8) / 7)), LABELS + x + 4, top + LANE / 2, pixels - 8);
    }
  }

  function drawArrows() {
    const first = after(sent, from), last = after(sent, from + span);
    if (last - first > MOST_ARROWS) return 0;
    pen.strokeStyle = pen.fillStyle = "#1c2430b0";
    for (let i = first; i < last; i++) {
      const x0 = xOf(sent[i]), y0 = rows[sender[i]].bottom - LANE / 2;
      const x1 = xOf(sent[i] + flight[i]), y1 = rows[receiver[i]].bottom - LANE / 2;
      const angle = Math.atan2(y1 - y0, x1 - x0);
      pen.beginPath();
      pen.moveTo(x0, y0);
      pen.lineTo(x1, y1);
      pen.stroke();
      pen.beginPath();
      pen.moveTo(x1, y1);
      for (const side of [-0.4, 0.4]) pen.lineTo(x1 - 7 * Math.cos(angle + side), y1 - 7 * Math.sin(angle + side));
      pen.fill();
    }
    return last - first;
  }

  function draw() {
    pending = false;
    const scale = Math.min(devicePixelRatio, 16000 / height);
    canvas.width = canvas.clientWidth * scale;
    canvas.height = height * scale;
    pen.scale(scale, scale);
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "middle";
    drawAxis();
    lanes.forEach(drawLane);
    const arrows = drawArrows();
    pen.fillStyle = "#1c2430";
    for (const row of rows) pen.fillText(row.label, 0, row.top + LANE / 2, LABELS - 8);
    const slices = lanes.reduce((sum, lane) => sum + after(lane.starts, from + span) - after(lane.ends, from - 1), 0);
    status.textContent = `${show(span)} in view, with ${slices.toLocaleString("en")} slices and ${arrows} arrows drawn.`;
  }

  function view(start, length) {
    span = Math.min(total, Math.max(NARROWEST, length));
    from = Math.min(total - span, Math.max(0, start));
    if (!pending) requestAnimationFrame(draw);
    pending = true;
  }

  function zoom(factor, x = LABELS + width() / 2) {
    const length = Math.min(total, Math.max(NARROWEST, span * factor));
    view(timeOf(x) - ((x - LABELS) / width()) * length, length);
  }

  function describe(event) {
    const lane = lanes.find(({ top }) => event.offsetY >= top && event.offsetY < top + LANE);
    if (!lane || event.offsetX < LABELS) return "";
    let at = after(lane.ends, timeOf(event.offsetX));
    if (!(lane.starts[at] <= timeOf(event.offsetX))) at = after(lane.ends, timeOf(event.offsetX - 2));
    if (!(lane.starts[at] <= timeOf(event.offsetX + 2))) return "";
    const { name, kind } = styles[lane.style[at]], peer = lane.peer[at] - 1, amount = lane.amount[at];
    const what = kind === "send" || kind === "receive" ? (amount ? weft.bytes(amount) : "0 B") : amount + " pages";
    const other = peer < 0 ? "" : `\n${what} ${kind === "send" || kind === "change" ? "to" : "from"} node ${peer}`;
    return `${name === kind ? kind : kind + ": " + name}\n${show(lane.ends[at] - lane.starts[at])}, at ${show(lane.starts[at])}${other}`;
  }

  for (const [label, action] of [["Zoom in", () => zoom(0.25)], ["Zoom out", () => zoom(4)], ["Whole run", () => view(0, total)]]) {
    add(bar, "button", "font:inherit", label).onclick = action;
  }
  const kindsByColour = Map.groupBy(new Map(styles.map((style) => [style.kind, style])).values(), (style) => style.colour);
  for (const [colour, alike] of kindsByColour) {
    add(bar, "span", `border-left:12px solid ${colour};padding-left:4px;line-height:12px`, alike.map((style) => style.kind).join(", "));
  }
  canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(Math.exp(event.deltaY / 200), event.offsetX);
  }, { passive: false });
  canvas.ondblclick = (event) => zoom(0.25, event.offsetX);
  canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
  canvas.onpointerleave = () => (tip.style.display = "none");
  canvas.onpointermove = (event) => {
    if (event.buttons) view(from - (event.movementX / width()) * span, span);
    tip.textContent = event.buttons ? "" : describe(event);
    tip.style.display = tip.textContent ? "block" : "none";
    tip.style.left = Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 20) + "px";
    tip.style.top = event.clientY + 16 + "px";
  };
  new ResizeObserver(() => view(from, span)).observe(canvas);
  draw();
})();
