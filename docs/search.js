// Searches the text of the book. docs/build.sh writes its pages into `bookPages`, as [file, HTML].
function sectionsOf([file, html]) {
  const page = new DOMParser().parseFromString(html, 'text/html');
  const title = page.querySelector('.title').textContent.trim();
  const sections = [{link: file, title, passages: []}];
  for (const part of page.querySelectorAll('.textblock :is(h1, h2, p, li, tr)')) {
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

// A passage, cut down to the surroundings of a word, which is marked.
function excerpt(passage, word) {
  const at = passage.toLowerCase().indexOf(word);
  const end = at + word.length;
  return element('p', {}, (at > 120 ? '… ' : '') + passage.slice(Math.max(at - 120, 0), at),
                 element('mark', {}, passage.slice(at, end)),
                 passage.slice(end, end + 200) + (passage.length > end + 200 ? ' …' : ''));
}

const sections = bookPages.flatMap(sectionsOf);
const field = document.getElementById('words');

function search() {
  const words = field.value.toLowerCase().split(/\s+/).filter(Boolean);
  const hasWords = passage => words.every(word => passage.toLowerCase().includes(word));
  const hits = words.length === 0 ? [] : sections.filter(section => section.passages.some(hasWords));
  const count = hits.length === 1 ? 'One section has' : `${hits.length || 'No'} sections have`;
  document.getElementById('hits').replaceChildren(
      element('p', {}, words.length === 0 ? '' : `${count} these words together.`),
      ...hits.flatMap(({link, title, passages}) => [
        element('a', {href: link, className: 'hit'}, title),
        excerpt(passages.slice(1).find(hasWords) ?? passages[0], words[0]),
      ]));
}

field.value = new URLSearchParams(location.search).get('q') ?? '';
field.addEventListener('input', search);
search();
