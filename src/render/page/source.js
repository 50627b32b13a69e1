// Source files, with a heat strip for FP64 and each finding below its line.

/** Columns count characters, not UTF-16 units. */
function splitAt(text, { line, column, end_line, end_column }) {
  const letters = [...text];
  const end = end_line === line ? end_column - 1 : letters.length;
  return [letters.slice(0, column - 1), letters.slice(column - 1, end), letters.slice(end)].map((part) => part.join(""));
}

/** Each line that `edits` change, as it would then read. */
function editedLines(edits, linesOf) {
  const edited = new Map();
  for (const edit of [...edits].sort((a, b) => b.offset - a.offset || b.length - a.length)) {
    const place = `${edit.file}:${edit.line}`;
    const text = edited.get(place) ?? linesOf(edit.file)[edit.line - 1];
    if (text === undefined || edit.end_line !== edit.line) return [];
    const [before, , after] = splitAt(text, edit);
    edited.set(place, before + edit.replacement + after);
  }
  return [...edited].reverse();
}

function findingElement(finding, linesOf) {
  const { fix } = finding;
  return element("div", { class: "finding" },
    paragraph(status(finding.level), " ", element("code", {}, finding.rule), ": ", prose(finding.message)),
    finding.notes.map((note) => remark(prose(note))),
    paragraph("Fix: ", prose(fix.title), fix.safety === "safe" && (fix.changes_results ? " (safe; this can change results)" : " (safe)")),
    fix.reason && remark(fix.safety === "unsafe" ? "Unsafe: " : "No edit: ", prose(fix.reason)),
    editedLines(fix.edits, linesOf).map(([place, text]) =>
      element("pre", {}, place !== `${finding.file}:${finding.line}` && `${place}: `, text.trim())));
}

/** Adds `item` to the list that `files` holds for its file and line. */
function addByLine(files, item) {
  if (item.line === 0) return;
  if (!files.has(item.file)) files.set(item.file, new Map());
  const lines = files.get(item.file);
  if (!lines.has(item.line)) lines.set(item.line, []);
  lines.get(item.line).push(item);
}

/** `sources` maps paths to texts. `measure` says what the `heat` of the kernels' lines counts. */
function sourceView(sources, kernels, findings, measure) {
  const findingsAt = new Map();
  for (const finding of findings) addByLine(findingsAt, finding);
  const split = new Map();
  function linesOf(file) {
    if (!split.has(file)) split.set(file, sources.get(file)?.replace(/(\r\n?|\n)$/, "").split(/\r\n?|\n/) ?? []);
    return split.get(file);
  }

  let countsAt, files, file, numbers, hottest;
  const heatOf = (line) => (countsAt.get(file)?.get(line) ?? []).reduce((sum, each) => sum + each.heat, 0);

  function lineElements(line) {
    const here = findingsAt.get(file)?.get(line) ?? [];
    const text = linesOf(file)[line - 1] ?? "";
    const [before, marked, after] = here.length > 0 ? splitAt(text, here[0]) : [text];
    const heat = heatOf(line);
    const strip = heat > 0 ? { style: `--heat: ${0.15 + (0.85 * heat) / hottest}`, title: `${heat} ${measure}` } : {};
    return [
      element("div", { class: "line", id: `line-${line}`, tabindex: -1 },
        element("span", { class: "position" }, line),
        element("span", { class: "heat", ...strip }, heat > 0 && shortNumbers.format(heat)),
        element("span", { class: "text" }, before, marked ? element("mark", {}, marked) : null, after)),
      here.map((finding) => findingElement(finding, linesOf)),
    ];
  }
  const listing = element("div", { class: "listing" });
  const pages = pager(200, (start, end) => fill(listing, numbers.slice(start, end).map(lineElements)));
  const picker = element("select", { "aria-label": "File", change: () => open(files[picker.selectedIndex]) });
  const scope = element("span", { class: "faint" });
  const absence = remark();
  const everything = element("button", { click: () => { restrict(null); open(file); picker.focus(); } }, "All kernels");

  function restrict(kernel) {
    countsAt = new Map();
    for (const each of kernel ? [kernel] : kernels) each.lines.forEach((line) => addByLine(countsAt, line));
    fill(scope, `The strip counts ${measure} in ${kernel?.name ?? "all kernels"}.`);
    everything.hidden = !kernel;
  }

  function open(path, line) {
    file = path;
    picker.selectedIndex = files.indexOf(file);
    const known = new Set([...(countsAt.get(file)?.keys() ?? []), ...(findingsAt.get(file)?.keys() ?? [])]);
    hottest = largest([...known].map(heatOf));
    const all = new Set([...linesOf(file).map((_, index) => index + 1), ...known]);
    numbers = [...all].sort((a, b) => a - b);
    fill(absence, !sources.has(file) && "This file could not be read, so only its counts and findings are shown.");
    pages.show(numbers.length, Math.max(0, numbers.indexOf(line ?? [...known].find((each) => heatOf(each) === hottest))));
  }

  function goTo(place) {
    if (!place?.line) return;
    open(place.file, place.line);
    const target = listing.querySelector(`#line-${place.line}`);
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: "center" });
  }

  const hottestOf = (lines) => lines.filter((each) => each.line > 0).sort((a, b) => b.heat - a.heat)[0];
  restrict(null);
  files = [...new Set([...findingsAt.keys(), ...countsAt.keys()])].sort();
  fill(picker, files.map((path) => element("option", {}, path)));
  const start = findings.find((each) => each.line > 0) ?? hottestOf(kernels.flatMap((kernel) => kernel.lines));
  if (start) open(start.file, start.line);

  return {
    node: section("source", "Source", start
      ? [element("div", { class: "controls" }, picker, scope, everything), absence, listing, pages.node]
      : remark("The code has no line information. Build it with -lineinfo.")),
    showFinding(finding) {
      restrict(null);
      goTo(finding);
    },
    showKernel(kernel) {
      restrict(kernel);
      if (file) open(file);
      goTo(hottestOf(kernel.lines));
    },
  };
}

