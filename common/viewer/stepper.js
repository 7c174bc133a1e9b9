// Choosing a line, a warp, a request and a lane, and showing that request.
import {ascending, grouped, html, reveal, soMany, span} from './dom.js';
import {elementTable} from './elements.js';
import {laneStrip, lanesOf, light} from './lanes.js';
import {memoryTracks, serviceInWords} from './memory.js';
import {LANES, costInWords} from './runs.js';
import {placeOf, shapeOf} from './shapes.js';

// A list with a button on each side. The buttons stay enabled at its ends, so that they keep the focus.
function dial(name, turn) {
  const select = html('select', {id: name.toLowerCase(), change: () => turn(select.selectedIndex)});
  const step = by => select.options[select.selectedIndex + by] && turn(select.selectedIndex + by);
  const button = (by, words, sign) => html('button', {'aria-label': `${words} ${select.id}`, click: () => step(by)}, sign);
  const set = (labels, index) => {
    if (labels.join() !== [...select.options].map(option => option.textContent).join()) {
      select.replaceChildren(...labels.map(label => html('option', {}, label)));
    }
    select.selectedIndex = index;
  };
  const element = html('div', {class: `dial ${select.id}`}, html('label', {for: select.id}, name), button(-1, 'Previous', '‹'), select,
                       button(1, 'Next', '›'));
  return {element, step, set};
}

const costliest = (all, costOf) => all.reduce((most, one) => costOf(one) > costOf(most) ? one : most, all[0]);

// The row that is most like `wanted`, which may be another variant's; or else the worst.
function nearestRow(rows, wanted) {
  const sharing = names => rows.filter(row => names.every(name => row[name] === wanted[name]));
  const choices = [sharing(['file', 'line', 'operation', 'memory']), sharing(['operation', 'memory']), sharing(['operation']),
                   rows.filter(row => row.worst), rows];
  return costliest(choices.find(some => some.length > 0), row => row.merged.cost);
}

function sampleInWords({requests, counts}) {
  return requests.length === counts.requests ? `These are all of the line's ${soMany(counts.requests, 'request')}.`
      : `A sample: ${grouped(requests.length)} of the line's ${soMany(counts.requests, 'request')}, from the start of block 0. ` +
        'Its counts are of them all.';
}

export class Stepper {
  // `choice` lasts from one run to the next. `onRow` hears of each row that is shown.
  constructor(run, choice, onRow) {
    Object.assign(this, {run, choice, onRow});
    this.rows = run.rows.filter(row => row.requests.length > 0).sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
    this.dials = {
      line: dial('Line', index => this.showRow(this.rows[index])),
      warp: dial('Warp', index => this.show({warp: this.warps[index]})),
      request: dial('Request', request => this.show({request})),
      lane: dial('Lane', index => this.pin(index - 1)),
    };
    this.views = html('div', {
      mouseover: event => this.point(lanesOf(event.target)),
      mouseleave: () => this.point(),
      click: event => lanesOf(event.target) && this.pin(lanesOf(event.target)[0]),
    });
    this.summary = html('div', {class: 'summary', 'aria-live': 'polite'});
    this.status = html('p', {id: 'status', 'aria-live': 'polite'});
    this.element = html('section', {class: 'stepper'}, html('h2', {}, 'One request'),
                        html('div', {class: 'dials'}, Object.values(this.dials).map(one => one.element)), this.summary, this.status,
                        this.views,
                        html('p', {class: 'aside keys'}, 'Keys: ← → request; Shift+← → lane; w and W warp; l and L line.'));
  }

  // The address may correct the guess for the line that it asks for.
  start(asked) {
    const opening = nearestRow(this.rows, asked);
    if (asked.pitch >= 1) opening.shape ??= {...shapeOf(opening, this.run), pitch: Math.floor(asked.pitch)};
    const row = nearestRow(this.rows, this.choice.row);
    if (this.choice.request === undefined) {
      this.showRow(row);
    } else {
      this.show({row});
    }
  }

  // A line opens at its most wasteful request.
  showRow(row) {
    const request = costliest(row.requests, one => one.cost - one.ideal);
    this.show({row, warp: request.warp, request: row.requests.filter(one => one.warp === request.warp).indexOf(request)});
  }

  press({key, shiftKey}) {
    const sideways = shiftKey ? 'lane' : 'request';
    const move = {ArrowRight: [sideways, 1], ArrowLeft: [sideways, -1], w: ['warp', 1], W: ['warp', -1], l: ['line', 1], L: ['line', -1]}[key];
    if (move) this.dials[move[0]].step(move[1]);
    return Boolean(move);
  }

  show(change) {
    const choice = Object.assign(this.choice, change);
    const {row} = choice;
    this.warps = ascending(row.requests.map(request => request.warp));
    choice.warp = this.warps.includes(choice.warp) ? choice.warp : this.warps[0];
    const requests = row.requests.filter(request => request.warp === choice.warp);
    choice.request = Math.min(choice.request, requests.length - 1);
    this.request = requests[choice.request];
    this.shape = row.shape ??= shapeOf(row, this.run);

    this.dials.line.set(this.rows.map(one => `${one.place}, ${one.deed}${one.worst ? ' (worst)' : ''}`), this.rows.indexOf(row));
    this.dials.warp.set(this.warps, this.warps.indexOf(choice.warp));
    this.dials.request.set(requests.map((_, index) => index), choice.request);
    this.draw(requests);
    this.pin(choice.lane ?? -1);
    this.onRow(row);
  }

  draw(requests) {
    const {request, shape, choice: {row}} = this;
    const code = this.run.sources.find(source => source.file === row.file)?.lines.find(([number]) => number === row.line);
    this.summary.replaceChildren(
        html('code', {}, code?.[1].trim() ?? ''),
        html('p', {id: 'cost'}, `${soMany(request.accesses.length, 'lane')}, ${soMany(request.width, 'byte')} each: `,
             html('strong', {}, costInWords(row, request)), '.'));
    const focused = [...this.views.querySelectorAll('.scroller, input')].indexOf(document.activeElement);
    const wide = request.width / shape.elementBytes;
    this.views.replaceChildren(
        laneStrip(request),
        html('h3', {}, row.isShared ? 'Banks, in each wavefront' : 'Sectors'),
        memoryTracks(row, request),
        html('h3', {}, `Elements of ${row.memory}, as it is stored`),
        elementTable(requests, this.choice.request, shape),
        html('p', {class: 'aside'}, `${wide > 1 ? `Each cell is ${wide} elements. ` : ''}Boxed cells are this request's, and the rest are ` +
             "the warp's others at this line. 3+ means lane 3 and more. A double rule skips rows or columns."),
        shape.isGuessed ? this.shapeForm() : '',
        html('p', {class: 'aside', id: 'sample'}, sampleInWords(row),
             row.merged.requests < row.counts.requests && ' They are shown as the source makes them, before ptxas merges any.'));
    this.views.querySelectorAll('.scroller, input')[focused]?.focus({preventScroll: true});
    reveal(this.views.querySelector('td.now'));
  }

  shapeForm() {
    const field = (name, words) => html('label', {}, words, ' ', html('input', {
      type: 'number', min: 1, step: 1, required: '', id: name, value: this.shape[name],
      change: ({target}) => {
        if (!target.reportValidity()) return;
        this.shape[name] = target.valueAsNumber;
        setTimeout(() => this.show({})); // once the focus has moved on
      },
    }));
    return html('p', {class: 'aside'}, 'The shape is a guess, which you can correct. ', field('pitch', 'Bytes from row to row:'), ' ',
                field('elementBytes', 'In an element:'));
  }

  // A pinned lane stays lit when nothing is pointed at. −1 is none.
  pin(lane) {
    this.choice.lane = lane;
    this.dials.lane.set(['none', ...Array(LANES).keys()], lane + 1);
    this.point();
  }

  point(lanes = this.choice.lane >= 0 ? [this.choice.lane] : []) {
    light(this.views, lanes);
    this.status.textContent = lanes.length === 0 ? 'Point at a lane, or choose one, to follow it.' : this.laneInWords(lanes[0]);
  }

  laneInWords(lane) {
    const {request, shape, choice: {row}} = this;
    const access = request.accesses.find(one => one.lane === lane);
    if (!access) return `Lane ${lane} takes no part in this request.`;
    const first = placeOf(access.offset, shape);
    const cols = span(first.col, first.col + Math.ceil(request.width / shape.elementBytes) - 1);
    return `Lane ${lane} ${row.verb} ${row.memory}[${first.row}][${cols}], at offset ${access.offset}: ` +
           `${serviceInWords(row, request, access)}.`;
  }
}
