// Axes and marks in SVG. An axis has a title, two ends, and ticks as [value, label].

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(withAttributes(node, attributes), children);
}

/** An axis with round ends that holds the finite ones of `values`. */
function linearAxis(title, values) {
  const finite = values.filter(Number.isFinite);
  let [low, high] = finite.length > 0 ? [smallest(finite), largest(finite)] : [0, 1];
  const magnitude = Math.max(-low, high);
  if (high - low <= magnitude * 1e-14) [low, high] = [low - magnitude * 1e-6, high + (magnitude * 1e-6 || 1)];
  const least = high / 5 - low / 5;
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * [1, 2, 5, 10].find((factor) => factor * decade >= least);
  const first = Math.floor(low / step);
  const steps = Math.ceil(high / step) - first;
  const digits = Math.min(17, Math.max(3, Math.ceil(Math.log10(magnitude / step)) + 1));
  const ticks = Array.from({ length: steps + 1 }, (_, index) => (first + index) * step)
    .map((tick) => Math.min(Math.max(tick, -Number.MAX_VALUE), Number.MAX_VALUE));
  if (ticks.length < 2) ticks.push(low, high);
  return { title, low: ticks[0], high: ticks.at(-1), ticks: ticks.map((tick) => [tick, rounded(tick, digits)]) };
}

/** By powers of `base`, from the exponent `first` to `last`. */
function logAxis(title, base, first, last) {
  const exponents = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const step = Math.ceil(exponents.length / 9);
  const text = (at) => (at >= 1e4 ? at.toExponential(0).replace("+", "") : rounded(at));
  const ticks = exponents.filter((exponent) => exponent % step === 0).map((exponent) => [base ** exponent, text(base ** exponent)]);
  return { title, low: base ** first, high: base ** last, scale: Math.log10, ticks };
}

/** From 0 if errors are close together, else by powers of ten. A huge one must not flatten the rest. */
function errorAxis(title, values) {
  const mostDecades = 4;
  const top = largest(values);
  if (!(top > 10)) return linearAxis(title, [0, ...values]);
  const axis = logAxis(title, 10, -1, Math.min(mostDecades, Math.ceil(Math.log10(top))));
  if (top > axis.high) axis.ticks.at(-1)[1] = `≥${axis.ticks.at(-1)[1]}`;
  return axis;
}

/** Twice as fast and half as fast are equally far from 1. */
function ratioAxis(title, ratios) {
  const exponents = [-1, 1, ...ratios.map(Math.log2).filter(Number.isFinite)];
  return logAxis(title, 2, Math.floor(smallest(exponents)), Math.ceil(largest(exponents)));
}

/** By powers of ten if a tall bar would hide the short ones, which are the outliers. */
function countAxis(title, counts) {
  const isSteep = largest(counts) > 100 * smallest(counts.filter((count) => count > 0));
  if (!isSteep) return linearAxis(title, [0, 5, ...counts]);
  return { ...logAxis(title, 10, 0, Math.ceil(Math.log10(largest(counts)))), low: 0.3 };
}

/** Values beyond an axis, infinity among them, are drawn at its end. */
function placing({ low, high, scale = (value) => value }, from, to) {
  return (value) => {
    // Halves keep the widest range from overflowing.
    const past = (at) => scale(at) / 2 - scale(low) / 2;
    const share = past(Math.min(Math.max(value, low), high)) / past(high);
    return from + share * (to - from);
  };
}

/** `legend` pairs each series' class with its name. */
function chart(xAxis, yAxis, { legend = [], height = 220, width = 440 } = {}) {
  const [left, right, top, bottom] = [52, width - 32, 20, height - 36];
  const x = placing(xAxis, left, right);
  const y = placing(yAxis, bottom, top);
  const label = (text, attributes) => shape("text", { "text-anchor": "middle", ...attributes }, text);
  const line = (kind, x1, y1, x2, y2) => shape("line", { class: kind, x1, y1, x2, y2 });
  const description = yAxis.title ? `${yAxis.title} against ${xAxis.title}` : xAxis.title;
  const svg = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description },
    xAxis.ticks.map(([at, text]) => [line("grid", x(at), top, x(at), bottom), label(text, { x: x(at), y: bottom + 14 })]),
    yAxis.ticks.map(([at, text]) => [
      line("grid", left, y(at), right, y(at)), label(text, { x: left - 6, y: y(at) + 4, "text-anchor": "end" })]),
    label(xAxis.title, { x: (left + right) / 2, y: height - 4 }),
    label(yAxis.title, { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)` }));
  const names = [];
  const key = legend.map(([series, name]) => element("span", { class: series }, `● ${name}`));
  const add = (tag, attributes, tip) => svg.append(shape(tag, attributes, tip && shape("title", {}, tip)));

  return {
    node: element("figure", {}, svg, element("figcaption", {}, key)),
    point(series, atX, atY, tip, radius = 4) {
      add("circle", { class: `mark ${series}`, cx: x(atX), cy: y(atY), r: radius }, tip);
    },
    box(series, x1, y1, x2, y2, tip) {
      add("rect", { class: `area ${series}`, x: x(x1), y: y(y2), width: x(x2) - x(x1), height: y(y1) - y(y2) }, tip);
    },
    path(series, points) {
      add("polyline", { class: `stroke ${series}`, points: points.map(([atX, atY]) => `${x(atX)},${y(atY)}`).join(" ") });
    },
    /** Names a point, on the nearest line above it that other names leave free. */
    name(atX, atY, text) {
      const reach = text.length * 3.3;
      const place = { x: Math.min(x(atX), width - reach), y: y(atY) - 8, reach };
      const isTaken = () => names.some((other) => Math.abs(other.x - place.x) < other.reach + reach && Math.abs(other.y - place.y) < 12);
      const step = place.y < 60 ? 12 : -12;
      while (isTaken()) place.y += step;
      names.push(place);
      svg.append(line("leader", x(atX), y(atY), place.x, place.y + 2), label(text, { class: "name", x: place.x, y: place.y }));
    },
    limitAtX: (at) => svg.append(line("limit", x(at), top, x(at), bottom)),
    limitAtY: (at) => svg.append(line("limit", left, y(at), right, y(at))),
  };
}

