// Making elements. A string only ever becomes text, so nothing in a run can become markup.

function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      made.addEventListener(name, value);
    } else if (name === 'style') {
      Object.assign(made.style, value);
    } else if (value !== false && value !== undefined) {
      made.setAttribute(name, value);
    }
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) made.append(child);
  }
  return made;
}

// An attribute that is a function listens for that event. Children that are false are left out.
export function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function classes(named) {
  return Object.keys(named).filter(name => named[name]).join(' ');
}

// Something wide or long, in a box that a keyboard can scroll.
export function scroller(label, ...children) {
  return html('div', {class: 'scroller', tabindex: 0, role: 'group', 'aria-label': label}, children);
}

// Unlike scrollIntoView(), this leaves the page where it is.
export function reveal(part) {
  const box = part?.closest('.scroller');
  if (!box) return;
  const [inner, outer] = [part.getBoundingClientRect(), box.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 2;
  if (part.matches('td') && (inner.left < outer.left || inner.right > outer.right)) {
    box.scrollLeft += inner.left - outer.left - outer.width / 2;
  }
}

export const grouped = number => number.toLocaleString('en-US');
export const soMany = (number, thing) => `${grouped(number)} ${thing}${number === 1 ? '' : 's'}`;
export const span = (first, last) => first === last ? `${first}` : `${first}–${last}`;
export const ascending = numbers => [...new Set(numbers)].sort((a, b) => a - b);
