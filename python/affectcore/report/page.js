"use strict";
const content = JSON.parse(document.getElementById("content").textContent);
const BAND = 1.645, ROW = 16, SOFT = "#5f6874", RULE = "#e3e6ea", PALE = "#b9c0c9";
// The degrees at the edge of a lane of gaze, and the top of the units' intensities in tenths
const GAZE_REACH = 40, STRONGEST = 50;

const unpack = (text, Type) => new Type(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer);
const signed = (value) => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(2);
const towards = (degrees, less, more) => `${Math.abs(degrees)}° ${degrees < 0 ? less : more}`;
const percent = (share) => `${Math.round(100 * share)}%`;

function clock(seconds, digits = 1) {
  const rounded = Number(seconds.toFixed(digits));
  const rest = (rounded % 60).toFixed(digits).padStart(digits ? digits + 3 : 2, "0");
  return `${Math.floor(rounded / 60)}:${rest}`;
}

// Strings become text nodes, so no name is ever read as markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}
const dot = (colour) => element("span", { className: "dot", style: `background: ${colour}` });

// The last of `count` rising values that is not after `time`, or else the first.
function latest(count, valueAt, time) {
  let low = 0;
  for (let high = count; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (valueAt(middle) <= time + 1e-3) low = middle;
    else high = middle;
  }
  return low;
}

const times = unpack(content.times, Float64Array);
const names = content.dimensions.map(([name]) => name);
const standard = names.every((name) => name === "valence" || name === "arousal");
const video = content.video && element("video", { src: content.video, controls: true, playsInline: true });
const plane = names.includes("valence") && names.includes("arousal") && element("canvas", { className: "plane" });
const caption = element("p", { className: "clock" });
const charts = [];
let now = 0, range = { min: times[0], max: content.duration };

class Face {
  constructor(given) {
    Object.assign(this, given);
    this.values = given.values.map((pair) => pair.map((text) => unpack(text, Float32Array)));
    this.expression = unpack(given.expression, Int8Array);
    this.units = given.units.map((pair) => pair.map((text) => unpack(text, Int8Array)));
    [this.gazeYaw, this.gazePitch, this.blink] = given.eyes.map((text) => unpack(text, Int8Array));
    this.lanes = this.makeLanes();
    this.laneRows = this.lanes.reduce((rows, lane) => rows + lane.rows, 0);
    this.movements = this.lanes.length > 1 && element("p", { className: "movements soft" });
    this.portrait = this.film.length > 0 && element("img", { alt: "" });
    this.readouts = [...names, "expression"].map(() => element("b"));
    this.area = element("div", { className: "chart", style: `height: ${224 + ROW * this.laneRows}px` });
  }

  // The strips below the plot. `bar` gives a frame's colour, and its ends from 0 (bottom) to 1 (top).
  makeLanes() {
    const gaze = (label, angles) => ({
      label, rows: 2, bar: (i) => [SOFT, 0.5, 0.5 + Math.max(-1, Math.min(angles[i] / GAZE_REACH, 1)) / 2],
    });
    const units = this.units.map(([present, tenths], u) => ({
      label: content.units[u][0], rows: 1, bar: (i) => [present[i] ? SOFT : PALE, 0, tenths[i] / STRONGEST],
    }));
    const eyes = this.blink ? [
      gaze("gaze to the right", this.gazeYaw), gaze("gaze upwards", this.gazePitch),
      { label: "blink", rows: 1, bar: (i) => [SOFT, 0, this.blink[i]] },
    ] : [];
    return [{ label: "", rows: 1, bar: (i) => [content.classes[this.expression[i]]?.[1], 0, 1] }, ...eyes, ...units];
  }

  // What the eyes do in one frame, and the units that are present
  describe(i) {
    const units = this.units.map(([present, tenths], u) => {
      const [title, hasIntensity] = content.units[u];
      return present[i] && (hasIntensity ? `${title} ${(tenths[i] / 10).toFixed(1)}` : title);
    });
    const eyes = this.blink && (this.blink[i] ? "blink"
      : `gaze ${towards(this.gazeYaw[i], "left", "right")}, ${towards(this.gazePitch[i], "down", "up")}`);
    return [eyes, ...units].filter(Boolean).join(" · ") || "no unit is present";
  }

  picture(time) {
    return this.film[latest(this.film.length, (i) => this.film[i][0], time)][1];
  }

  isSeen(i) {
    return this.values.length ? Number.isFinite(this.values[0][0][i]) : this.expression[i] >= 0;
  }

  card() {
    const total = this.seconds.reduce((a, b) => a + b, 0);
    const shares = content.classes.map(([name, colour], i) => [this.seconds[i] / total, name, colour]);
    const means = names.map((name, d) => `mean ${name} ${signed(this.means[d])}`);
    const facts = [`seen ${percent(this.tracked)} of the time`, `quality ${this.quality.toFixed(2)}`, ...means];
    const labels = [...content.dimensions, ...(shares.length ? [["expression"]] : [])];
    const peak = ([label, slot]) =>
      element("button", { onclick: () => seek(times[slot]) },
        this.portrait && element("img", { src: this.picture(times[slot]), alt: "" }),
        element("span", {}, label, element("br"), element("span", { className: "soft" }, clock(times[slot]))));
    return element("section", { className: "card" },
      element("div", { className: "head" }, this.portrait,
        element("h2", {}, content.faces.length > 1 && dot(this.colour), this.name),
        element("div", { className: "now" }, ...labels.map(([name, colour], i) =>
          element("div", {}, element("span", {}, colour && dot(colour), name), this.readouts[i])))),
      this.area, this.movements,
      element("div", { className: "shares" }, ...shares.filter(([share]) => share > 0).sort((a, b) => b[0] - a[0])
        .map(([share, name, colour]) => element("span", {}, dot(colour), `${name} ${share < 0.005 ? "<1%" : percent(share)}`))),
      element("div", { className: "peaks" }, ...this.peaks.map(peak)),
      element("p", { className: "soft", style: "margin: 12px 0 0" }, facts.join(" · ")));
  }

  draw() {
    const line = (mean, sd, sign) => Array.from(mean, (m, i) => (Number.isNaN(m) ? null : m + sign * BAND * sd[i]));
    const lines = this.values.flatMap(([mean, sd]) => [1, -1, 0].map((sign) => line(mean, sd, sign)));
    const axis = { stroke: SOFT, font: "12px system-ui", ticks: { show: false }, grid: { stroke: RULE, width: 1 } };
    const strips = ROW * this.laneRows + 8, edge = { width: 0, points: { show: false } };
    const chart = new uPlot({
      width: this.area.clientWidth, height: this.area.clientHeight, legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { dist: 6 }, bind: { dblclick: () => () => zoom(times[0], content.duration) } },
      scales: { x: { time: false, range: () => [range.min, range.max] }, y: standard ? { range: [-1, 1] } : {} },
      axes: [
        { ...axis, gap: strips + 2, size: strips + 24, space: 70, grid: { show: false },
          values: (_, ticks, __, ___, step) => ticks.map((t) => clock(t, step >= 1 ? 0 : step >= 0.1 ? 1 : 2)) },
        { ...axis, size: this.units.length ? 160 : this.blink ? 104 : 44, space: 40 },
      ],
      series: [{}, ...content.dimensions.flatMap(([, stroke]) =>
        [edge, edge, { stroke, width: 1.75, points: { show: this.length === 1, size: 8, fill: stroke } }])],
      bands: content.dimensions.map(([, colour], d) => ({ series: [3 * d + 1, 3 * d + 2], fill: `${colour}1f` })),
      hooks: {
        drawClear: [drawEvents],
        draw: [(u) => this.drawStrips(u), () => requestAnimationFrame(() => show(now))],
        setSelect: [(u) => u.select.width > 0 && zoom(...[0, u.select.width].map((x) => u.posToVal(u.select.left + x, "x")))],
      },
    }, [times.subarray(this.first, this.first + this.length), ...lines], this.area);
    chart.over.append((chart.playhead = element("div", { className: "playhead" })));
    const pointed = (event) => chart.posToVal(event.clientX - chart.over.getBoundingClientRect().left, "x");
    chart.over.onclick = (event) => seek(pointed(event));
    chart.over.onmousemove = (event) => (!video || video.paused) && show(pointed(event));
    chart.over.onmouseleave = () => show(now);
    new ResizeObserver(() => chart.setSize({ width: this.area.clientWidth, height: chart.height })).observe(this.area);
    charts.push(chart);
  }

  // One look for each column of pixels, so an hour costs no more than a second.
  drawStrips({ ctx, bbox, posToVal }) {
    const ratio = devicePixelRatio;
    const frames = Array.from({ length: bbox.width }, (_, x) => slotAt(posToVal(x / ratio, "x")) - this.first);
    let top = bbox.top + bbox.height + 6 * ratio;
    for (const { label, rows, bar } of this.lanes) {
      const height = (rows * ROW - 3) * ratio;
      frames.forEach((i, x) => {
        if (!this.isSeen(i)) return;
        const [colour, from, to] = bar(i);
        if (label) Object.assign(ctx, { fillStyle: "#f5f6f8" }).fillRect(bbox.left + x, top, 1, height);
        ctx.fillStyle = colour || "transparent";
        ctx.fillRect(bbox.left + x, top + (1 - from) * height, 1, (from - to) * height);
      });
      write(ctx, "right");
      ctx.fillText(label, bbox.left - 5 * ratio, top + height / 2 - 5 * ratio, bbox.left - 6 * ratio);
      top += rows * ROW * ratio;
    }
  }

  show(time) {
    const i = slotAt(time) - this.first, seen = this.isSeen(i);
    this.values.forEach(([mean, sd], d) => {
      this.readouts[d].textContent = seen ? `${signed(mean[i])} ± ${(BAND * sd[i]).toFixed(2)}` : "–";
    });
    if (this.movements) this.movements.textContent = seen ? this.describe(i) : "–";
    this.readouts.at(-1).textContent = content.classes[this.expression[i]]?.[0] ?? "–";
    if (this.portrait) Object.assign(this.portrait, { src: this.picture(time), className: seen ? "" : "absent" });
  }
}

const slotAt = (time) => latest(times.length, (i) => times[i], time);

function write(ctx, textAlign, size = 11 * devicePixelRatio) {
  Object.assign(ctx, { fillStyle: SOFT, font: `${size}px system-ui`, textAlign, textBaseline: "top" });
}

function drawEvents({ ctx, bbox, valToPos }) {
  ctx.save();
  for (const [onset, offset, label] of content.events) {
    const left = Math.max(valToPos(onset, "x", true), bbox.left);
    const width = Math.min(valToPos(offset, "x", true), bbox.left + bbox.width) - left;
    if (width < 0) continue;
    ctx.fillStyle = "#1c20260d";
    ctx.fillRect(left, 0, width, bbox.top + bbox.height);
    write(ctx, "left");
    ctx.fillRect(left, 0, 1, bbox.top + bbox.height);
    if (ctx.measureText(label).width + 8 < width || offset === onset) ctx.fillText(label, left + 5, 3);
  }
  ctx.restore();
}

function drawPlane(time) {
  const side = (plane.width = plane.height = 330 * devicePixelRatio), ctx = plane.getContext("2d");
  const unit = side / 2 - 1, slot = slotAt(time), pixel = devicePixelRatio;
  ctx.translate(side / 2, side / 2);
  Object.assign(ctx, { strokeStyle: RULE, lineWidth: pixel });
  ctx.stroke(new Path2D(`M${-unit} 0H${unit}M0 ${-unit}V${unit}M${-unit} ${-unit}H${unit}V${unit}H${-unit}Z`));
  for (const [text, align, x, y] of [
    ["unpleasant", "left", 6 - unit / pixel, 5], ["pleasant", "right", unit / pixel - 6, 5],
    ["activated", "left", 6, 6 - unit / pixel], ["calm", "left", 6, unit / pixel - 18],
  ]) {
    write(ctx, align, 12 * pixel);
    ctx.fillText(text, x * pixel, y * pixel);
  }
  for (const face of faces.filter((one) => one.isSeen(slot - one.first))) {
    const i = slot - face.first;
    const [[x, across], [y, up]] = ["valence", "arousal"].map((name) => face.values[names.indexOf(name)]);
    const trail = new Path2D();
    for (let j = i; face.isSeen(j) && time - times[face.first + j] < 2; j--) trail.lineTo(unit * x[j], -unit * y[j]);
    ctx.strokeStyle = `${face.colour}80`;
    ctx.stroke(trail);
    for (const [fill, a, b] of [[`${face.colour}24`, BAND * across[i] * unit, BAND * up[i] * unit], [face.colour, 5 * pixel, 5 * pixel]]) {
      ctx.fillStyle = fill;
      ctx.beginPath();
      ctx.ellipse(unit * x[i], -unit * y[i], a, b, 0, 0, 2 * Math.PI);
      ctx.fill();
    }
  }
}

function show(time) {
  caption.textContent = `${clock(Math.max(time, 0))} · shaded areas are 90% bands`;
  faces.forEach((face) => face.show(time));
  if (plane) drawPlane(time);
  for (const chart of charts) {
    chart.playhead.hidden = now < range.min || now > range.max;
    chart.playhead.style.left = `${chart.valToPos(now, "x")}px`;
  }
}

function seek(time) {
  now = time;
  if (video && !video.error) video.currentTime = time + content.delay;
  show(now);
}

function zoom(min, max) {
  range = { min, max };
  charts.forEach((chart) => chart.setScale("x", range));
}

function follow() {
  show((now = video.currentTime - content.delay));
  if (!video.paused) requestAnimationFrame(follow);
}

const faces = content.faces.map((given) => new Face(given));
const count = `${faces.length || "no"} ${faces.length > 1 ? "faces" : "face"}`;
const hint = faces.length > 0 && "click a plot to go there, drag to zoom, double-click to zoom out";
document.getElementById("facts").textContent =
  [clock(content.duration), count, content.failure, hint].filter(Boolean).join(" · ");
const cards = faces.map((face) => face.card());
const aside = element("aside", {}, video, plane && faces.length > 0 && element("div", { className: "card" }, plane, caption));
const list = element("div", { className: "faces" }, ...cards,
  !faces.length && element("div", { className: "card empty" }, "No face was found in this recording."));
document.getElementById("main").append(aside, list);

// Charts are drawn as they come near the window, so that many faces open as fast as one.
const nearby = new IntersectionObserver((entries) => entries.filter((entry) => entry.isIntersecting).forEach(({ target }) => {
  nearby.unobserve(target);
  faces[cards.indexOf(target)].draw();
}), { rootMargin: "1500px" });
cards.forEach((card) => nearby.observe(card));

function fitColumns() {
  if (!aside.children.length) Object.assign(list.style, { gridColumn: "1 / -1" }), aside.remove();
}
if (video) {
  video.onplay = follow;
  video.onseeked = () => video.paused && follow();
  // Where the browser cannot play the file, or only its sound, the portraits stand in for it.
  video.onerror = video.onloadedmetadata = () => video.videoWidth || (video.remove(), fitColumns());
}
fitColumns();
seek(times[0]);
