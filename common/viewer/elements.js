// Which lane touches which element of the matrix or tile.
import {ascending, classes, html, scroller} from './dom.js';
import {forLanes, lanesInBrief} from './lanes.js';
import {placeOf} from './shapes.js';

const SIDE = 32; // the most rows or columns, which is as many as one request may need
const ROOMY = 10; // with so few columns, a cell can list its lanes

// The warp's requests fall into groups that fit in one table, so the table stands still within each.
function groupAround(requests, index, shape) {
  let [first, rows, cols] = [0, new Set(), new Set()];
  for (let i = 0; i < requests.length; ++i) {
    const places = requests[i].accesses.map(access => placeOf(access.offset, shape));
    places.forEach(place => rows.add(place.row) && cols.add(place.col));
    if (rows.size > SIDE || cols.size > SIDE) {
      if (i > index) return requests.slice(first, i);
      [first, rows, cols] = [i, new Set(places.map(place => place.row)), new Set(places.map(place => place.col))];
    }
  }
  return requests.slice(first);
}

function lanesByPlace(requests, shape) {
  const lanes = new Map();
  for (const {lane, offset} of requests.flatMap(request => request.accesses)) {
    const {row, col} = placeOf(offset, shape);
    lanes.set(`${row} ${col}`, ascending([...lanes.get(`${row} ${col}`) ?? [], lane]));
  }
  return lanes;
}

// The start of each cell across the memory, if there are not too many to show.
function wholeRow({pitch, elementBytes}, wide) {
  const cells = pitch / elementBytes / wide;
  return Number.isInteger(cells) && cells <= SIDE + 1 ? Array.from({length: cells}, (_, i) => i * wide) : [];
}

export function elementTable(requests, index, shape) {
  const around = lanesByPlace(groupAround(requests, index, shape), shape);
  const now = lanesByPlace([requests[index]], shape);
  const touched = axis => [...around.keys()].map(place => Number(place.split(' ')[axis]));
  const wide = Math.max(1, requests[index].width / shape.elementBytes);
  const [rows, cols] = [ascending(touched(0)), ascending([...touched(1), ...wholeRow(shape, wide)])];
  const label = lanes => cols.length <= ROOMY && lanes.length <= 4 ? lanes.join(' ') : lanesInBrief(lanes);
  const skipsCols = i => cols[i] - cols[i - 1] > wide;
  const cell = (row, col, i) => {
    const isNow = now.has(`${row} ${col}`);
    const lanes = (isNow ? now : around).get(`${row} ${col}`);
    return html('td', {...lanes && forLanes(lanes), class: classes({now: isNow, skips: skipsCols(i)}), 'data-place': `${row} ${col}`},
                lanes && (isNow || lanes.length === 1 ? label(lanes) : '·'));
  };
  return scroller('The elements', html(
      'table', {class: 'elements', style: {width: `min(100%, ${60 + 72 * cols.length}px)`}},
      html('tr', {}, html('td', {class: 'corner'}, 'column'),
           cols.map((col, i) => html('th', {scope: 'col', class: classes({skips: skipsCols(i)})}, col))),
      rows.map((row, i) => html('tr', {class: classes({skips: row - rows[i - 1] > 1})}, html('th', {scope: 'row'}, `row ${row}`),
                                cols.map((col, j) => cell(row, col, j))))));
}
