// The page: a switch between its runs, and the views of one. viewer.mk puts this file last.
import {html, soMany} from './dom.js';
import {faultView, wrongMap} from './faults.js';
import {Listing} from './listing.js';
import {limitView} from './roofline.js';
import {readRuns} from './runs.js';
import {Stepper} from './stepper.js';

const page = JSON.parse(document.getElementById('page').textContent);
const runs = readRuns();
const isFramed = window.parent !== window;
const main = html('main', {});

// The address may say where to begin: #operation=shared_load&lane=10&pitch=128, for example.
const asked = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const choice = {row: asked, lane: /^([12]?\d|3[01])$/.test(asked.lane) ? Number(asked.lane) : -1};
let stepper;

function troubleView(run, listing) {
  const revealLine = call => {
    listing.element.scrollIntoView({block: 'nearest'});
    listing.revealLine(call);
  };
  return html('section', {class: 'trouble'}, html('h2', {}, run.map ? 'A wrong answer' : run.witnesses ? 'A fault' : 'What went wrong'),
              run.map && wrongMap(run.map), run.witnesses && faultView(run, revealLine),
              html('pre', {id: 'message'}, run.message.replace(/^D, with an X .*\n( {2}row .*\n)+/m, '')));
}

function sourceView(run, listing) {
  const advice = run.advice?.trimEnd().replace(/\n {12}/g, ' ').split('\n')
                     .map(line => html('p', {}, html('strong', {}, line.slice(0, 12).trim(), ' '), line.slice(12)));
  return html('details', {class: 'source', open: !isFramed && '', toggle: ({target}) => target.isConnected && stepper && listing.mark(choice.row)},
              html('summary', {}, html('h2', {}, run.advice ? 'The source, and its counts' : 'The source')), listing.element,
              html('div', {class: 'aside', id: 'advice'}, advice));
}

function showRun(run) {
  const listing = new Listing(run, row => {
    stepper.showRow(row);
    stepper.element.querySelector('.dials').scrollIntoView({block: 'nearest'});
  });
  stepper = run.rows.some(row => row.requests.length > 0) ? new Stepper(run, choice, row => listing.mark(row)) : undefined;
  main.replaceChildren(html(
      'div', {}, html('p', {id: 'about'}, runs.length > 1 || run.name === page.title ? run.about : `${run.name}: ${run.about}`),
      run.message && troubleView(run, listing),
      html('div', {class: 'columns'}, stepper?.element, run.sources.length > 0 && sourceView(run, listing)),
      run.limits && !run.message && limitView(run, runs, choice)));
  stepper?.start(asked);
  if (run.witnesses?.[0].calls.length > 0) listing.revealLine(run.witnesses[0].calls[0]);
}

function switcher(first) {
  return html('fieldset', {class: 'runs'}, html('legend', {}, 'Show'),
              runs.map(run => html('label', {}, html('input', {type: 'radio', name: 'run', checked: run === first && '', change: () => showRun(run)}),
                                   run.name)));
}

const opening = runs.find(run => run.message) ?? runs[0];
document.title = page.title;
document.body.classList.toggle('framed', isFramed);
document.body.append(html('header', {}, !isFramed && html('h1', {}, page.title), runs.length > 1 && switcher(opening),
                          page.leftOut > 0 && html('p', {id: 'left-out'}, `To stay under 5 MB, the page leaves out ${soMany(page.leftOut, 'kernel')}.`)),
                     main);
if (opening) showRun(opening);

document.addEventListener('keydown', event => {
  const isTaken = event.ctrlKey || event.altKey || event.metaKey || event.target.matches('input, select') ||
                  (event.target.matches('.scroller') && event.target.scrollWidth > event.target.clientWidth && event.key.startsWith('Arrow'));
  if (!isTaken && stepper?.press(event)) event.preventDefault();
});

// The book makes its frame as tall as the page. A file has no origin to name, and a height is no secret.
if (isFramed) new ResizeObserver(() => window.parent.postMessage({height: document.body.offsetHeight}, '*')).observe(document.body);
