// Describe what should be on screen with `h`, and `render` changes only what differs. Elements therefore keep
// their focus and their transitions. A string is always a text node: nothing here parses markup.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];
const drawn = new WeakMap();

/**
 * Describe an element: `h("button.primary", { onclick }, "Start")`.
 *
 * The props are optional. They are attributes, apart from `key` (its identity among its siblings, by
 * default the selector), `class` and
 * `style` (objects), `on…` (listeners) and `onmount` (called once with the new element). Children may be nested
 * in arrays, and null, undefined and booleans are left out.
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const { key, class: switches = {}, ...props } = rest[0]?.constructor === Object ? rest.shift() : {};
  classes.push(...Object.keys(switches).filter((name) => switches[name]));
  if (classes.length) props.class = classes.join(" ");
  return new Description(tag, key ?? selector, props, rest);
}

class Description {
  constructor(tag, key, props, children) {
    Object.assign(this, { tag, key, props, children });
  }
}

/** Make the children of `parent` match `content`. */
export function render(parent, content) {
  const unclaimed = new Map();
  for (const node of parent.childNodes) {
    const identity = identityOf(drawn.get(node));
    unclaimed.set(identity, [...(unclaimed.get(identity) ?? []), node]);
  }
  const wanted = [content]
    .flat(Number.POSITIVE_INFINITY)
    .filter((child) => child != null && typeof child !== "boolean")
    .map((child) => [child, unclaimed.get(identityOf(child))?.shift() ?? create(child, parent)]);
  // Removing comes first, so that the nodes that stay need not move: moving one would take its focus away.
  for (const node of [...unclaimed.values()].flat()) node.remove();
  wanted.forEach(([child, node], index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    if (child instanceof Description) update(node, child);
    else if (node.data !== String(child)) node.data = child;
  });
}

function identityOf(child) {
  return child instanceof Description ? `${child.tag} ${child.key}` : "text";
}

function create(child, parent) {
  if (!(child instanceof Description)) return document.createTextNode("");
  const inSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function update(element, description) {
  const before = drawn.get(element)?.props;
  const { props } = description;
  drawn.set(element, description);
  for (const name of Object.keys({ ...before, ...props })) {
    if (props[name] !== before?.[name]) setProp(element, name, props[name], before?.[name]);
  }
  render(element, description.children);
  // These change under the user's hand, and a `select` needs its options first.
  for (const name of LIVE_PROPERTIES) {
    if (name in props && String(element[name]) !== String(props[name])) element[name] = props[name];
  }
  if (!before) props.onmount?.(element);
}

function setProp(element, name, value, old) {
  if (name === "style") {
    for (const property of Object.keys({ ...old, ...value })) {
      element.style.setProperty(property, value?.[property] ?? "");
    }
  } else if (name.startsWith("on")) {
    element.removeEventListener(name.slice(2), old || null);
    element.addEventListener(name.slice(2), value || null);
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}
