// Elements and numbers. A report's strings enter the page only here, and only as text nodes.

/** Writes out control characters, and those that would reorder the text around them. */
function visible(text) {
  return text.replace(/[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, (letter) => {
    const code = letter.charCodeAt(0).toString(16).padStart(2, "0");
    return (code.length > 2 ? "\\u" : "\\x") + code;
  });
}

/** Replaces the children of `node`. Arrays are flattened, and null and false are left out. */
function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child == null || child === false) continue;
    node.append(child instanceof Node ? child : visible(String(child)));
  }
  return node;
}

function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  return node;
}

/** An attribute whose value is a function listens for the event of that name. */
function element(tag, attributes = {}, ...children) {
  return fill(withAttributes(document.createElement(tag), attributes), children);
}

const paragraph = (...text) => element("p", {}, text);
const remark = (...text) => element("p", { class: "faint" }, text);
const status = (word) => element("strong", { class: word }, word);
const columns = (...parts) => element("div", { class: "columns" }, parts);

/** Messages put code between backticks. */
function prose(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 0 ? part : element("code", {}, part)));
}

function section(id, title, ...content) {
  return element("section", { id }, element("h2", {}, title), content);
}

function skippedSection(skipped) {
  const item = (each) => element("li", {}, `${each.input ?? each.what}: ${each.reason}; ${each.remedy}`);
  return skipped.length > 0 && section("skipped", "Not checked", element("ul", {}, skipped.map(item)));
}

const wholeNumbers = new Intl.NumberFormat("en");
const shortNumbers = new Intl.NumberFormat("en", { notation: "compact" });

function counted(count, noun) {
  return `${wholeNumbers.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Reports give NaN and the infinities as strings, which pass through. */
function rounded(value, digits = 4) {
  if (!Number.isFinite(value)) return String(value);
  const near = Number(value.toPrecision(digits));
  const isPlain = near === 0 || (Math.abs(near) >= 1e-3 && Math.abs(near) < 1e6);
  return isPlain ? String(near) : near.toExponential().replace("e+", "e");
}

// Spreading a long array into Math.max would overflow the stack.
const largest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const smallest = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);

