// The page of `compare`.

/** Two histograms on the same bins. */
function distributions(title, samplesA, samplesB) {
  const sides = [samplesA, samplesB].map((samples) => samples.filter(Number.isFinite));
  const axis = linearAxis(title, sides.flat());
  const bins = Math.min(40, Math.max(10, Math.ceil(2 * Math.sqrt(samplesA.length))));
  const width = (axis.high - axis.low) / bins;
  const histograms = sides.map((samples) => {
    const counts = new Array(bins).fill(0);
    for (const sample of samples) counts[Math.max(0, Math.min(bins - 1, Math.floor((sample - axis.low) / width)))] += 1;
    return counts;
  });
  const plot = chart(axis, linearAxis("runs", [0, 5, ...histograms.flat()]), { legend: [["first", "A"], ["second", "B"]] });
  histograms.forEach((counts, side) => counts.forEach((count, bin) => {
    if (count === 0) return;
    // Each side takes half of a bin, so that equal distributions don't hide each other.
    const left = axis.low + (bin + side / 2) * width;
    const right = left + width / 2;
    plot.box(seriesClasses[side], left, 0, right, count, `${"AB"[side]}: ${counted(count, "run")}`);
    plot.path(seriesClasses[side], [[left, 0], [left, count], [right, count], [right, 0]]);
  }));
  return plot.node;
}

function intervalAgainstTolerance({ shift, margin, verdict, non_finite }) {
  const isFinite = [shift.low, shift.value, shift.high, margin].every(Number.isFinite);
  if (non_finite || !isFinite) return remark("The difference is not finite.");
  const plot = chart(linearAxis("B − A", [shift.low, shift.high, -1.2 * margin, 1.2 * margin]),
    { title: "", low: -1, high: 1, ticks: [] },
    { height: 120, legend: [["faint", "tolerance"], [verdict, "mean and its 90% interval"]] });
  plot.box("faint", -margin, -1, margin, 1);
  plot.limitAtX(-margin);
  plot.limitAtX(margin);
  plot.path(verdict, [[shift.low, 0], [shift.high, 0]]);
  plot.point(verdict, shift.value, 0);
  return plot.node;
}

const estimateText = ({ value, low, high }) => `${rounded(value)} (${rounded(low)} to ${rounded(high)})`;
const runsNeededText = ({ runs_needed }) => runs_needed != null && ` About ${counted(runs_needed, "run")} would decide it.`;

function valueSections(value) {
  const anomaly = value.non_finite;
  return columns(
    section("distributions", `Both distributions of ${value.label}`, value.samples_a.length > 0
      ? distributions("value", value.samples_a, value.samples_b)
      : remark("The runs of an array's elements are not kept.")),
    section("interval", "The interval against the tolerance", intervalAgainstTolerance(value),
      !anomaly && paragraph(status(value.verdict), `: B − A is ${estimateText(value.shift)}, and the tolerance is ±${rounded(value.margin)}.`,
        runsNeededText(value)),
      value.elements > 1 && paragraph(`This is element ${value.worst_element}, the worst. `,
        `${value.failing_elements} of ${counted(value.elements, "element")} are not equivalent.`),
      anomaly && element("p", { class: "failed" }, `In one run A is ${rounded(anomaly.a)} and B is ${rounded(anomaly.b)}.`)));
}

function candidateSections(candidate, timeLabel) {
  const { values, speedup } = candidate;
  const detail = element("div");
  const show = (value) => fill(detail, valueSections(value));
  const first = values.find((value) => value.verdict === candidate.verdict) ?? values[0];
  if (first) show(first);
  // Where one side has a NaN or an infinity, the figures leave it out, and would mislead.
  const number = (title, key, digits) => numberColumn(title,
    (value) => (value.non_finite ? null : Number.isFinite(value[key]) ? value[key] : Infinity),
    (value) => rounded(value[key], digits));
  return [
    section("values", `Values of ${candidate.b}`, table(values, [
      textColumn("Value", (value) => value.label),
      textColumn("Verdict", (value) => value.verdict, (value) => status(value.verdict)),
      number("Mean of A", "mean_a", 7), number("Largest difference", "absolute"), number("Relative", "relative"),
      number("ULPs", "ulps"), number("Tolerance", "margin"),
    ], { choose: show })),
    detail,
    speedup && section("times", "Time", paragraph(`The speedup of B is ${estimateText(speedup)}, with 95% confidence.`),
      distributions(timeLabel ?? "seconds", candidate.times_a, candidate.times_b)),
  ];
}

function comparePage({ report }) {
  const detail = element("div");
  const show = (candidate) => fill(detail, candidateSections(candidate, report.time_label));
  show(report);
  return [
    paragraph(status(report.verdict), report.runs > 1 ? ` after ${counted(report.runs, "run")} of each.` : ".", runsNeededText(report)),
    paragraph("A: ", element("code", {}, report.a)),
    paragraph("B: ", element("code", {}, report.b)),
    report.notes.map((note) => remark(note)),
    report.ignored.length > 0 && remark("Ignored: ", report.ignored.join(", ")),
    report.parts.length > 0 && section("builds", "Builds", table([report, ...report.parts], [
      textColumn("B", (build) => build.b),
      textColumn("Verdict", (build) => build.verdict, (build) => status(build.verdict)),
      numberColumn("Speedup", (build) => build.speedup?.value, (build) => estimateText(build.speedup)),
    ], { choose: show })),
    detail,
  ];
}

