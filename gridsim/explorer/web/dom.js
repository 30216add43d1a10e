// Describing elements, and bringing the page into line with a description.
// Text only ever goes into text nodes and attributes, so a name cannot become markup.

const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = new Set(["svg", "path", "rect", "g"]);

/** An element to be: h("button.primary", { onclick }, "Save"). */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const all = [...classes, props?.class].filter(Boolean).join(" ");
  return {
    tag,
    props: all ? { ...props, class: all } : (props ?? {}),
    children: children.flat(Infinity).filter((child) => child || child === 0),
  };
}

/**
 * Elements are changed in place, so that focus, scrolling and half-typed words survive. While a
 * change is `pending`, a control keeps what the user has put in it.
 */
export function patch(parent, children, pending) {
  children.forEach((child, index) => {
    let node = parent.childNodes[index];
    const text = typeof child !== "object";
    const fits = text
      ? node?.nodeType === Node.TEXT_NODE
      : node?.localName === child.tag && node.props.key === child.props.key;
    if (!fits) {
      const made = text ? document.createTextNode("") : create(child.tag);
      if (node) node.replaceWith(made);
      else parent.append(made);
      node = made;
    }
    if (!text) update(node, child, pending);
    else if (node.data !== String(child)) node.data = child;
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

function create(tag) {
  const node = SVG_TAGS.has(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);
  node.props = {};
  return node;
}

function update(node, { props, children }, pending) {
  const old = node.props;
  node.props = props;
  if (!props.opaque) patch(node, children, pending);
  for (const name of new Set([...Object.keys(old), ...Object.keys(props)])) {
    const value = props[name];
    // A handler that happened to return false would cancel its event.
    if (name.startsWith("on")) node[name] = (event) => void value?.(event);
    else if (name === "value" || name === "checked") {
      const typing = node.getRootNode().activeElement === node && isTypedIn(node);
      if (value !== old[name] || !(typing || pending)) node[name] = value ?? "";
    } else if (value === old[name] || name === "key" || name === "opaque") continue;
    else if (name === "style") node.style.cssText = value;
    else if (name.startsWith("aria-") && value !== undefined) node.setAttribute(name, value);
    else if (value === undefined || value === null || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
}

export const isTypedIn = (node) =>
  node.matches("textarea, input:not([type=checkbox], [type=range])");
