// What went wrong: the threads of a fault and their byte, or the map of a wrong D.
import {grouped, html, soMany, svg} from './dom.js';
import {LANES} from './runs.js';
import {WIDEST_ELEMENT, placeOf} from './shapes.js';

function witnessCard({name, block, thread, deed, calls}, revealLine) {
  return html('div', {class: 'card witness'}, html('strong', {}, `Thread ${name} ${deed === 'is' ? 'was stopped' : deed}`),
              html('span', {}, `block ${block}, warp ${Math.floor(thread / LANES)}, lane ${thread % LANES}`),
              calls.map((call, depth) => html('button', {click: () => revealLine(call)},
                                              `${depth === 0 ? 'at' : 'from'} ${call.file}:${call.line}, in ${call.function}`)));
}

function sceneCard({memory, offset, bytes, pitch, elementBytes}) {
  const isInside = offset >= 0 && offset < bytes;
  const {row, col} = placeOf(offset, {pitch: pitch || Number.MAX_SAFE_INTEGER, elementBytes});
  const isArray = elementBytes > 0 && elementBytes <= WIDEST_ELEMENT && offset >= 0;
  const share = offset < 0 ? -0.08 : isInside ? offset / bytes : 1.08;
  return html('div', {class: 'card', id: 'scene'}, html('strong', {}, `Byte ${grouped(offset)} of ${memory}`),
              isArray && html('span', {}, `${memory}${pitch > 0 ? `[${row}]` : ''}[${col}]`),
              html('div', {class: 'extent', 'aria-hidden': true}, html('span', {style: {left: `${100 * share}%`}}, '▼')),
              html('span', {}, `${isInside ? 'within' : 'outside'} its ${soMany(bytes, 'byte')}`));
}

export function faultView({witnesses, scene}, revealLine) {
  const [first, second] = witnesses.map(witness => witnessCard(witness, revealLine));
  return html('div', {class: 'fault'}, first, scene && sceneCard(scene), second);
}

const FILLS = {'.': '#eef1f5', X: '#b3400c', '-': 'url(#hatched)'};

export function wrongMap({rows, cols, patchRows, patchCols, patches}) {
  const scale = Math.min(320 / Math.max(rows, cols), 40);
  const [width, height] = [Math.max(cols * scale, 24), Math.max(rows * scale, 24)];
  const across = patch => Math.min(patch * patchCols / cols, 1) * width;
  const down = patch => Math.min(patch * patchRows / rows, 1) * height;
  const strips = patches.map((line, row) => [...line.matchAll(/(.)\1*/g)].map(({0: run, index}) => svg('rect', {
    x: across(index), y: down(row), width: across(index + run.length) - across(index), height: down(row + 1) - down(row),
    fill: FILLS[run[0]], 'data-patch': run[0],
  })));
  const legend = [['X', 'wrong'], ['-', 'never written'], ['.', 'right']].map(([patch, words]) => html(
      'span', {}, svg('svg', {width: 18, height: 14}, svg('rect', {width: 18, height: 14, fill: FILLS[patch], stroke: '#555'})), ` ${words} `));
  return html(
      'figure', {id: 'map'},
      html('figcaption', {}, `D, of ${rows} × ${cols}, in patches of ${patchRows} × ${patchCols}: `, legend),
      svg('svg', {viewBox: `-70 -22 ${width + 130} ${height + 30}`, width: width + 130, role: 'img', 'aria-label': 'Where D is wrong'},
          svg('pattern', {id: 'hatched', width: 6, height: 6, patternUnits: 'userSpaceOnUse', patternTransform: 'rotate(45)'},
              svg('rect', {width: 2, height: 6, fill: '#005a8c'})),
          svg('g', {'shape-rendering': 'crispEdges'}, strips), svg('rect', {width, height, fill: 'none', stroke: '#555'}),
          svg('text', {x: -6, y: 10, 'text-anchor': 'end'}, 'row 0'),
          rows > 1 && svg('text', {x: -6, y: height, 'text-anchor': 'end'}, rows - 1),
          svg('text', {x: 16, y: -6, 'text-anchor': 'end'}, 'column 0'),
          cols > 1 && svg('text', {x: width, y: -6, 'text-anchor': 'middle'}, cols - 1)));
}
