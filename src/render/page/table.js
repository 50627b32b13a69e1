// Lists are drawn a page at a time, so their length costs no layout.

/** Calls `draw(start, end)` for each page that is turned to. */
function pager(size, draw) {
  let start = 0;
  let length = 0;
  // A disabled button would lose the keyboard's focus, so the pages wrap around instead.
  const turn = (pages) => {
    const count = Math.ceil(length / size);
    show(length, ((start / size + pages + count) % count) * size);
  };
  const place = element("span", { role: "status", class: "faint" });
  const node = element("div", { class: "controls" },
    element("button", { click: () => turn(-1) }, "Previous"),
    element("button", { click: () => turn(1) }, "Next"), place);

  function show(newLength, index = 0) {
    length = newLength;
    start = index - (index % size);
    const end = Math.min(start + size, length);
    fill(place, `${start + 1} to ${end} of ${wholeNumbers.format(length)}`);
    node.style.display = length > size ? "" : "none";
    draw(start, end);
  }
  return { node, show };
}

const textColumn = (title, value, show) => ({ title, value, show });

function numberColumn(title, value, show = (row) => wholeNumbers.format(value(row))) {
  return { title, value, show, isNumber: true };
}

/**
 * A table that sorts by any column and filters by its text columns. With `choose`, each row's
 * first cell is a button that calls it. `sortedBy` is the title of the column to start with.
 */
function table(rows, tableColumns, { choose, sortedBy, pageSize = 15 } = {}) {
  const sorted = [...rows];
  let shown = sorted;
  let chosen = null;
  const body = element("tbody");
  const kind = (column) => (column.isNumber ? "number" : null);

  function rowElement(row) {
    const node = element("tr", { "aria-current": row === chosen });
    const click = () => {
      chosen = row;
      for (const other of body.rows) other.setAttribute("aria-current", other === node);
      choose(row);
    };
    return fill(node, tableColumns.map((column, index) => {
      const content = column.value(row) == null ? "–" : (column.show ?? column.value)(row);
      const isButton = choose && index === 0;
      return element("td", { class: kind(column) }, isButton ? element("button", { click }, content) : content);
    }));
  }
  const pages = pager(pageSize, (start, end) => fill(body, shown.slice(start, end).map(rowElement)));

  const filter = element("input", { type: "search", "aria-label": "Filter", placeholder: "Filter", input: refresh });
  function refresh() {
    const wanted = filter.value.toLowerCase();
    const matches = (row) => tableColumns.some(
      (column) => !column.isNumber && column.value(row)?.toLowerCase().includes(wanted));
    shown = wanted ? sorted.filter(matches) : sorted;
    pages.show(shown.length);
  }

  const heads = tableColumns.map((column, index) =>
    element("th", { scope: "col", class: kind(column) }, element("button", { click: () => sort(index) }, column.title)));
  function sort(index) {
    const { value, isNumber } = tableColumns[index];
    const before = heads[index].getAttribute("aria-sort");
    const descends = before ? before === "ascending" : isNumber;
    for (const head of heads) head.removeAttribute("aria-sort");
    heads[index].setAttribute("aria-sort", descends ? "descending" : "ascending");
    sorted.sort((first, second) => {
      const [a, b] = [value(first), value(second)];
      if (a == null || b == null) return (a == null) - (b == null);
      return ((a > b) - (a < b)) * (descends ? -1 : 1);
    });
    refresh();
  }

  if (sortedBy) sort(tableColumns.findIndex((column) => column.title === sortedBy));
  else refresh();
  return [
    rows.length > pageSize && element("div", { class: "controls" }, filter),
    element("div", { class: "scrolls" }, element("table", {}, element("thead", {}, element("tr", {}, heads)), body)),
    pages.node,
  ];
}

