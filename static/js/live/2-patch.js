// Redraws a live view in place, touching only what differs. htmx's morph, which also follows a field that someone is
// typing in from one parent to another, takes twice as long. A view has no such fields, only boxes with ids.
const patch = (() => {
  const OURS = ["data-htmx-powered", "open"];
  // An element that posts or fetches something else is another element, since htmx has bound the old one.
  const isAlike = (a, b) => a.nodeName === b.nodeName && a.id === b.id && ["hx-get", "hx-post"].every((name) => a.getAttribute?.(name) === b.getAttribute?.(name));

  function remove(node) {
    const { nextSibling } = node;
    node.remove();
    return nextSibling;
  }

  function redraw(node, wanted) {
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
    let next = parent.firstChild;
    for (const child of [...wanted.childNodes]) {
      if (next?.isEqualNode(child)) {
        next = next.nextSibling;
        continue;
      }
      while (next?.id && !(isAlike(next, child) || [...wanted.children].some((each) => isAlike(next, each)))) next = remove(next);
      // Text is matched only where it stands, and the search for an element with no id stops at one that has.
      let old = next;
      while (old && child.tagName && !isAlike(old, child) && (child.id || !old.id)) old = old.nextSibling;
      if (old && isAlike(old, child)) {
        while (next !== old && !next.id) next = remove(next);
        if (next === old) next = old.nextSibling;
        else next.before(old);
        redraw(old, child);
      } else {
        parent.insertBefore(child, next);
        if (child.outerHTML?.includes(" hx-")) htmx.process(child);
      }
    }
    while (next) next = remove(next);
  }

  return (part, html) => {
    const fields = Fields.read(part);
    const wanted = document.createElement("template");
    wanted.innerHTML = html;
    redrawChildren(part, wanted.content);
    Fields.write(part, fields);
  };
})();
