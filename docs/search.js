// Searches the text of the book. docs/build.sh writes its pages into `bookPages`, as [file, HTML].
function sectionsOf([file, html]) {
  const page = new DOMParser().parseFromString(html, 'text/html');
  const title = page.querySelector('.title').textContent.trim();
  const sections = [{link: file, title, passages: []}];
  for (const part of page.querySelectorAll('.textblock :is(h1, h2, p, li, tr, .fragment)')) {
    const cells = part.cells ? [...part.cells] : [part];
    const text = cells.map(cell => cell.textContent).join(' ').replace(/\s+/g, ' ').trim();
    if (part.matches('h1, h2')) {
      sections.push({link: `${file}#${part.querySelector('a')?.id ?? ''}`, title: `${title} › ${text}`, passages: [text]});
    } else {
      sections.at(-1).passages.push(text);
    }
  }
  return sections;
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Finds these words one after another, from the start of a word.
function phrase(words) {
  const literal = word => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`(?<![\\p{L}\\p{N}])${words.map(literal).join('[ _]')}`, 'iu');
}

// A passage, cut down to whole words around a match, which is marked.
function excerpt(passage, pattern) {
  const {index, 0: found} = pattern.exec(passage);
  return element('p', {}, passage.slice(0, index).replace(/^.{20,} (?=.{120})/, '… '), element('mark', {}, found),
                 passage.slice(index + found.length).replace(/^(.{200}\S*) .+/, '$1 …'));
}

const isGlossary = ([file]) => file === 'glossary.html';
const sections = bookPages.sort((a, b) => isGlossary(b) - isGlossary(a)).flatMap(sectionsOf);
const field = document.getElementById('words');

// The section's best passage for these words: one with the very phrase, or else with them all.
function hit({link, title, passages}, words) {
  const whole = phrase(words);
  const each = words.map(word => phrase([word]));
  const exact = passages.find(passage => passage.search(whole) === 0 && passage.length > 40) ??
                passages.slice(1).find(passage => whole.test(passage));
  const loose = exact ?? passages.find(passage => each.every(pattern => pattern.test(passage)));
  return loose ? [[element('a', {href: link, className: 'hit'}, title), excerpt(loose, exact ? whole : each[0])]] : [];
}

function search() {
  const words = field.value.split(/\s+/).filter(Boolean);
  const hits = words.length === 0 ? [] : sections.flatMap(section => hit(section, words));
  const count = hits.length === 1 ? 'one section' : `${hits.length || 'no'} sections`;
  document.getElementById('hits').replaceChildren(
      element('p', {}, words.length === 0 ? '' : `Found in ${count}.`), ...hits.flat());
}

field.value = new URLSearchParams(location.search).get('q') ?? '';
field.addEventListener('input', search);
search();
