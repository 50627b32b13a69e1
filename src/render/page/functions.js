// The pages of `bench` and `verify`. A series is one contender's or one processor's figures.

const seriesClasses = ["first", "second", "third"];

const peerOf = (bench) => (bench.device === "gpu" ? "CUDA" : "libm");

/** An infinite error is null in JSON. */
function shareOfBound(bound, sample) {
  const shares = ["ulps", "absolute"].filter((unit) => bound[unit]).map((unit) => (sample[unit] ?? Infinity) / bound[unit]);
  return Math.min(...shares);
}

function errorText(bound, sample) {
  const isAbsolute = (sample.absolute ?? Infinity) * bound.ulps < (sample.ulps ?? Infinity) * bound.absolute;
  if (isAbsolute) return `${rounded(sample.absolute)} abs`;
  // An error just inside the bound must not be rounded onto it.
  return `${rounded(sample.ulps ?? Infinity, Math.abs(sample.ulps - bound.ulps) < 1e-3 ? 9 : 4)} ULP`;
}

function boundText({ ulps, absolute }) {
  return [ulps && `${ulps} ULP`, absolute && `${rounded(absolute)} abs`].filter(Boolean).join(" or ");
}

function errorColumn(title, boundOf, sampleOf) {
  return numberColumn(title, (row) => sampleOf(row) && shareOfBound(boundOf(row), sampleOf(row)),
    (row) => errorText(boundOf(row), sampleOf(row)));
}

/** The largest error in each band of arguments. Bands are drawn equally wide. */
function errorAcrossRange(result, series) {
  const { bound } = result;
  const heading = paragraph(element("code", {}, `${result.type} ${result.function}`), `, bound ${boundText(bound)} (dashed)`);
  const bands = series.flatMap((each) => (each.bands ?? []).map((band) => ({ ...band, series: each })));
  if (bands.length === 0) return [heading, remark("No finite argument was tried.")];

  const edges = [...new Set(bands.flatMap((band) => [band.low, band.high]))].sort((a, b) => a - b);
  const last = Math.max(edges.length - 1, 1);
  const marked = new Set([0, 1, 2, 3, 4, 5, 6, 7, 8].map((eighth) => Math.round((eighth * (edges.length - 1)) / 8)));
  const edgeText = (edge) => (Math.abs(edge) === Number.MAX_VALUE ? `${edge < 0 ? "-" : ""}max` : rounded(edge, 3));
  const limit = bound.absolute ? 1 : bound.ulps;
  const height = (band) => shareOfBound(bound, band.worst) * limit;
  const plot = chart(
    { title: "first argument", low: 0, high: last, ticks: [...marked].map((index) => [index, edgeText(edges[index])]) },
    errorAxis(bound.absolute ? "largest error / bound" : "largest error, ULP", [limit, ...bands.map(height)]),
    { width: 560, height: 280, legend: series.map((each) => [each.class, each.name]) });
  plot.limitAtY(limit);
  for (const band of bands) {
    const start = edges.indexOf(band.low);
    // The second series often equals the first, so it is a ring around it.
    const isRing = band.series.class === "second";
    plot.point(band.series.class + (isRing ? " ring" : ""), start + 0.5, height(band),
      `${band.series.name}: ${errorText(bound, band.worst)} at ${band.worst.arguments}`, isRing ? 3.3 : 2.2);
  }
  return [heading, plot.node, element("details", {}, element("summary", {}, "As a table"), table(bands, [
    textColumn("Series", (band) => band.series.name),
    numberColumn("From", (band) => band.low, (band) => edgeText(band.low)),
    numberColumn("To", (band) => band.high, (band) => edgeText(band.high)),
    errorColumn("Largest error", () => bound, (band) => band.worst),
    textColumn("At", (band) => band.worst.arguments),
  ]))];
}

/** All `calls`, with those of the result `chosen` named. */
function speedAgainstError(calls, peer, chosen) {
  const measured = calls.filter((call) => call.worst);
  if (measured.length === 0) return remark(`Nothing here has a function of ${peer} to be timed against.`);
  const share = (call) => shareOfBound(call.result.bound, call.worst);
  const isInUlps = calls.every(({ result }) => result.bound.ulps === 1 && !result.bound.absolute);
  const legend = ["ulpine", peer, "intrinsic"].map((name, index) => [seriesClasses[index], name])
    .filter(([series]) => calls.some((call) => call.class === series));
  const plot = chart(ratioAxis(`speed, over that of ${peer}`, calls.map((call) => call.speed)),
    errorAxis(isInUlps ? "largest error, ULP" : "largest error / ulpine's bound", [1, ...measured.map(share)]),
    { width: 560, height: 280, legend });
  plot.limitAtX(1);
  plot.limitAtY(1);
  const named = measured.filter((call) => call.result === chosen);
  const mark = (call, kind, radius) => plot.point(kind, call.speed, share(call),
    `${call.name} (${call.result.type}): ${rounded(call.speed, 3)}×, ${errorText(call.result.bound, call.worst)}`, radius);
  for (const call of measured.filter((each) => !named.includes(each))) mark(call, `${call.class} dim`, 3.5);
  for (const call of named) plot.name(call.speed, share(call), call.name);
  for (const call of named) mark(call, call.class, 5);
  return [paragraph("Lower and further right is better. The table chooses what is named."), plot.node];
}

/** The two charts, of the result `first` until `show` gets another. `seriesOf` gives its series. */
function functionCharts(first, calls, peer, seriesOf) {
  const node = element("div");
  const draw = (result) => fill(node, columns(
    section("speed", "Speed against error", speedAgainstError(calls, peer, result)),
    section("range", "Error across the argument range", errorAcrossRange(result, seriesOf(result)))));
  if (first) draw(first);
  return { node, show: (result) => draw(result).scrollIntoView({ block: "nearest" }) };
}

function benchPage({ report }) {
  const isGpu = report.device === "gpu";
  const peer = peerOf(report);
  const seriesOf = (result) => [result.ulpine, result.peer, result.intrinsic].filter(Boolean)
    .map((each, index) => ({ ...each, result, name: each.call, class: seriesClasses[index] }));
  const calls = report.results.flatMap(seriesOf);
  const charts = functionCharts(report.results[0], calls, peer, seriesOf);
  const rate = (title, index) => numberColumn(title, (call) => call.calls_per_second[index],
    (call) => wholeNumbers.format(Math.round(call.calls_per_second[index] / (isGpu ? 1e9 : 1e6))));
  return [
    paragraph(`${report.processor}${isGpu ? "" : ", one core"}, against ${peer}'s functions. `,
      `Rates are in ${isGpu ? "billions" : "millions"} of calls a second.`),
    skippedSection(report.skipped),
    charts.node,
    section("functions", "Functions", table(calls, [
      textColumn("Call", (call) => call.name),
      textColumn("Type", (call) => call.result.type),
      textColumn("Range", (call) => call.result.range.map((end) => rounded(end)).join(" to ")),
      rate("1 call", 0), rate("4 calls", 1),
      numberColumn("Speed", (call) => call.speed, (call) => call.speed.toFixed(2)),
      errorColumn("Largest error", (call) => call.result.bound, (call) => call.worst),
      ...(isGpu ? [numberColumn("Registers", (call) => call.registers)] : []),
    ], { choose: (call) => charts.show(call.result) })),
  ];
}

function faultsOf(result) {
  const faults = [["CPU", result.cpu], ["GPU", result.gpu]].flatMap(([name, outcome]) => !outcome ? [] : [
    outcome.calls === 0 && `${name}: no argument is in the domain`,
    outcome.beyond_bound > 0 && `${name}: ${outcome.beyond_bound} beyond the bound, as at ${outcome.worst.arguments}`,
    outcome.wrong_specials > 0 && `${name}: a wrong special value at ${outcome.wrong_special_example.arguments}`,
    outcome.digest !== result.committed_digest && `${name}: the digest is not the committed one`,
  ]);
  if (result.mismatches > 0) faults.push(`CPU and GPU differ at ${result.mismatch_example.arguments}`);
  return faults.filter(Boolean).map((fault) => paragraph(fault));
}

/** The errors are the checks' own. `bench` gives the speeds, over the usual range. */
function timedChecks(results, bench) {
  return results.flatMap((result) => {
    const timed = bench.results.find((each) => each.function === result.function && each.type === result.type);
    if (!timed) return [];
    return { result, name: result.function, class: "first", speed: timed.ulpine.speed, worst: (result.gpu ?? result.cpu).worst };
  });
}

function verifyPage({ report, bench }) {
  const seriesOf = (result) => [result.cpu, result.gpu].filter(Boolean)
    .map((each, index) => ({ ...each, name: ["CPU", "GPU"][index], class: seriesClasses[index] }));
  const failures = report.results.filter((result) => !result.passed);
  const charts = functionCharts(failures[0] ?? report.results[0], timedChecks(report.results, bench), peerOf(bench), seriesOf);
  const outcome = ({ passed }) => (passed ? "passed" : "failed");
  const bound = (result) => result.bound;
  const functions = section("functions", "Functions", table(report.results, [
    textColumn("Function", (result) => result.function),
    textColumn("Type", (result) => result.type),
    textColumn("Inputs", (result) => result.inputs),
    numberColumn("Calls", (result) => (result.gpu ?? result.cpu).calls),
    textColumn("Bound", (result) => boundText(result.bound)),
    errorColumn("CPU error", bound, (result) => result.cpu.worst),
    ...(report.gpu ? [errorColumn("GPU error", bound, (result) => result.gpu.worst)] : []),
    textColumn("Result", outcome, (result) => [status(outcome(result)), faultsOf(result)]),
  ], { choose: charts.show, sortedBy: "Result" }));
  return [
    paragraph(status(outcome(report)), `: ${report.results.length - failures.length} of ${report.results.length} `,
      `checks hold on ${[report.cpu, report.gpu].filter(Boolean).join(" and ")}.`),
    skippedSection(report.skipped),
    charts.node,
    functions,
  ];
}

