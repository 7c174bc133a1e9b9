// Whatever stands for some lanes carries their numbers, so that one lane can be lit in every view.
import {classes, html, span} from './dom.js';
import {LANES} from './runs.js';

export const forLanes = lanes => ({'data-lanes': lanes.join(' '), title: lanesInWords(lanes)});
export const lanesOf = part => part?.closest('[data-lanes]')?.dataset.lanes.split(' ').map(Number);

// In a small space: "3", or "3+" for lane 3 and others.
export const lanesInBrief = lanes => `${lanes[0]}${lanes.length > 1 ? '+' : ''}`;

export function lanesInWords(lanes) {
  const runs = [];
  for (const lane of lanes) {
    if (runs.at(-1)?.[1] === lane - 1) {
      runs.at(-1)[1] = lane;
    } else {
      runs.push([lane, lane]);
    }
  }
  return `lane${lanes.length > 1 ? 's' : ''} ${runs.map(([first, last]) => span(first, last)).join(', ')}`;
}

export function light(root, lanes) {
  for (const part of root.querySelectorAll('[data-lanes]')) {
    part.classList.toggle('lit', lanesOf(part).some(lane => lanes.includes(lane)));
  }
}

export function laneStrip(request) {
  const active = request.accesses.map(access => access.lane);
  return html('div', {class: 'lanes', role: 'img', 'aria-label': `The request is made by ${lanesInWords(active)}`},
              Array.from({length: LANES},
                         (_, lane) => html('span', {...forLanes([lane]), class: classes({idle: !active.includes(lane)})}, lane)));
}
