// The speed limit: its sum, in the report's own words, and the roofline that it lies on.
import {html, svg} from './dom.js';

const PLOT = {left: 58, right: 430, top: 16, bottom: 250};

const short = number => Number(number.toPrecision(3)).toLocaleString('en-US', {maximumFractionDigits: 6});

// Whole decades that hold these values, laid from one pixel to another.
function logAxis(values, from, to) {
  const least = Math.floor(Math.log10(Math.min(...values) / 1.5));
  const most = Math.ceil(Math.log10(Math.max(...values) * 1.5));
  return {
    ticks: Array.from({length: most - least + 1}, (_, i) => 10 ** (least + i)),
    at: value => from + (Math.log10(value) - least) / (most - least) * (to - from),
  };
}

function grid(x, y, unit) {
  const middle = (PLOT.top + PLOT.bottom) / 2;
  return [
    x.ticks.map(tick => [svg('path', {class: 'grid', d: `M${x.at(tick)} ${PLOT.top}V${PLOT.bottom}`}),
                         svg('text', {x: x.at(tick), y: PLOT.bottom + 16, 'text-anchor': 'middle'}, short(tick))]),
    y.ticks.map(tick => [svg('path', {class: 'grid', d: `M${PLOT.left} ${y.at(tick)}H${PLOT.right}`}),
                         svg('text', {x: PLOT.left - 6, y: y.at(tick) + 4, 'text-anchor': 'end'}, short(tick))]),
    svg('text', {x: (PLOT.left + PLOT.right) / 2, y: PLOT.bottom + 36, 'text-anchor': 'middle'}, 'operations for each byte of L1 bandwidth'),
    svg('text', {x: 12, y: middle, 'text-anchor': 'middle', transform: `rotate(-90 12 ${middle})`}, unit),
  ];
}

function roofline(limit, others) {
  const slope = limit.byL1 / limit.intensity;
  const roofs = limit.peak > 0 ? [limit.peak] : [];
  const all = [limit, ...others];
  const x = logAxis([...all.map(one => one.intensity), ...roofs.map(roof => roof / slope)], PLOT.left, PLOT.right);
  const y = logAxis([...all.map(one => one.bound), ...roofs], PLOT.bottom, PLOT.top);
  const start = Math.max(x.ticks[0], y.ticks[0] / slope);
  const ridge = Math.min(x.ticks.at(-1), (roofs[0] ?? y.ticks.at(-1)) / slope);
  const on = intensity => `${x.at(intensity)} ${y.at(intensity * slope)}`;
  const point = (one, kind) => svg('circle', {class: kind, cx: x.at(one.intensity), cy: y.at(one.bound), r: 6},
                                   svg('title', {}, `${one.name}: at most ${short(one.bound)} ${one.unit}`));
  return svg(
      'svg', {viewBox: '0 0 450 295', width: 520, role: 'img', 'aria-label': `The ${limit.gpu}'s roofline, with this kernel's bound on it`},
      grid(x, y, limit.unit),
      svg('path', {class: 'roof', d: `M${on(start)}L${on(ridge)}${roofs.length > 0 ? `H${PLOT.right}` : ''}`}),
      svg('text', {x: PLOT.left + 8, y: PLOT.top + 16}, `slope: L1, ${short(slope)} TB/s`),
      roofs.map(roof => svg('text', {x: PLOT.left + 8, y: PLOT.top + 32}, `roof: ${limit.multiplier}, ${short(roof)} ${limit.unit}`)),
      others.map(one => point(one, 'other')), point(limit, 'this'),
      svg('text', {x: x.at(limit.intensity) + 4, y: y.at(limit.bound) + 22, class: 'strong'}, short(limit.bound)));
}

function caption(limit, others) {
  const isUnderRoof = limit.bound < 0.98 * Math.min(limit.byL1, limit.peak);
  const list = others.slice(0, 8).map(other => `${other.name} ${short(other.bound)}`).join(', ');
  return html('figcaption', {class: 'aside'}, `● ${limit.name}. `, others.length > 0 && `○ ${list}${others.length > 8 ? ' and more' : ''}. `,
              isUnderRoof && 'It lies under the roof because some of its products are wasted, as at an edge. ',
              'Each wavefront counts as 128 bytes.');
}

// The report's lines are indented under a heading, which the page has already.
const reportLines = report => report.trimEnd().split('\n').map(line => line.slice(12));

export function limitView(run, runs, choice) {
  const body = html('div', {class: 'limit'});
  const show = index => {
    choice.gpu = index;
    const limitOf = one => ({...one.limits[index], name: one.name});
    const limit = limitOf(run);
    const others = runs.filter(other => other !== run && other.limits).map(limitOf)
                       .filter(other => other.intensity > 0 && other.unit === limit.unit);
    const [first, ...rest] = reportLines(limit.report);
    body.replaceChildren(
        html('div', {id: 'limit'}, html('p', {}, html('strong', {}, first[0].toUpperCase() + first.slice(1))),
             rest.map(line => html('p', {class: line.startsWith(' ') ? 'sum' : 'aside'}, line.trim()))),
        limit.byL1 > 0 ? html('figure', {}, roofline(limit, others), caption(limit, others)) : '');
  };
  const select = html('select', {id: 'gpu', change: () => show(select.selectedIndex)}, run.limits.map(({gpu}) => html('option', {}, gpu)));
  show(select.selectedIndex = choice.gpu ?? 0);
  return html('section', {}, html('h2', {}, html('label', {for: 'gpu'}, 'The speed limit on '), select), body);
}
