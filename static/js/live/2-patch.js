// Redraws a live view in place, touching only what differs. htmx's morph, which also follows a field that someone is
// typing in from one parent to another, takes twice as long. A view has no such fields, only boxes with ids.
const patch = (() => {
  const OURS = ["data-htmx-powered", "open"];
  // An element that posts or fetches something else is another element, since htmx has bound the old one.
  const isAlike = (a, b) => a.nodeName === b.nodeName && a.id === b.id && ["hx-get", "hx-post"].every((name) => a.getAttribute?.(name) === b.getAttribute?.(name));

  function redraw(node, wanted) {
    if (node.isEqualNode(wanted)) return;
    if (!node.tagName) return (node.data = wanted.data);
    for (const name of new Set([...node.getAttributeNames(), ...wanted.getAttributeNames()])) {
      const value = wanted.getAttribute(name);
      if (value === node.getAttribute(name) || OURS.includes(name)) continue;
      if (value === null) node.removeAttribute(name);
      else node.setAttribute(name, value);
    }
    redrawChildren(node, wanted);
  }

  function redrawChildren(parent, wanted) {
    const children = [...wanted.childNodes];
    for (const old of [...parent.children]) if (old.id && !children.some((child) => isAlike(old, child))) old.remove();
    let next = parent.firstChild;
    for (const child of children) {
      // Text is matched only where it stands, and the search for an element with no id stops at one that has.
      let old = next;
      while (old && child.tagName && !isAlike(old, child) && (child.id || !old.id)) old = old.nextSibling;
      if (old && isAlike(old, child)) {
        while (next !== old && !next.id) (next = next.nextSibling).previousSibling.remove();
        if (next === old) next = old.nextSibling;
        else next.before(old);
        redraw(old, child);
      } else {
        parent.insertBefore(child, next);
        if (child.outerHTML?.includes(" hx-")) htmx.process(child);
      }
    }
    while (next?.nextSibling) next.nextSibling.remove();
    next?.remove();
  }

  return (part, html) => {
    const fields = Fields.read(part);
    const wanted = document.createElement("template");
    wanted.innerHTML = html;
    redrawChildren(part, wanted.content);
    Fields.write(part, fields);
  };
})();
