// How the hardware serves a request: a track for each sector of global memory, or for each
// wavefront of shared memory.
import {ascending, html, scroller, span} from './dom.js';
import {forLanes, lanesInBrief, lanesInWords} from './lanes.js';
import {BANKS, BANK_BYTES, SECTOR_BYTES} from './runs.js';

// A track has 32 slots, which are bytes or banks.
function slotsOf(row, request, access) {
  const address = access.offset + row.skew;
  if (row.isShared) {
    return {track: access.wavefront, slot: Math.floor(address / BANK_BYTES) % BANKS, slots: Math.ceil(request.width / BANK_BYTES)};
  }
  const sector = Math.floor(address / SECTOR_BYTES);
  return {track: sector - Math.floor(row.skew / SECTOR_BYTES), slot: address - sector * SECTOR_BYTES, slots: request.width};
}

export function serviceInWords(row, request, access) {
  const {track, slot, slots} = slotsOf(row, request, access);
  const which = `${row.isShared ? 'bank' : 'byte'}${slots > 1 ? 's' : ''} ${span(slot, slot + slots - 1)}`;
  return `${which} ${row.isShared ? 'in wavefront' : 'of sector'} ${track}`;
}

function trackOf(row, track, uses) {
  const piece = slot => {
    const sharers = uses.filter(use => use.slot === slot);
    const lanes = sharers.map(use => use.lane);
    return html('span', {...forLanes(lanes), class: 'now', 'data-slot': slot, style: {gridColumn: `${slot + 1} / span ${sharers[0].slots}`}},
                lanesInBrief(lanes));
  };
  return html('div', {class: 'track', 'data-track': track}, html('span', {class: 'name'}, `${row.unit} ${track}`),
              html('div', {class: 'slots'}, ascending(uses.map(use => use.slot)).map(piece)),
              html('span', {class: 'who'}, lanesInWords(uses.map(use => use.lane))));
}

export function memoryTracks(row, request) {
  const uses = request.accesses.map(access => ({lane: access.lane, ...slotsOf(row, request, access)}));
  return scroller(`The ${row.unit}s`, html(
      'div', {class: 'tracks'},
      html('div', {class: 'ruler'}, html('span', {class: 'name'}, row.isShared ? 'bank' : 'byte'),
           html('div', {class: 'slots'}, [0, 4, 8, 12, 16, 20, 24, 28].map(slot => html('span', {style: {gridColumn: 'span 4'}}, slot)))),
      ascending(uses.map(use => use.track)).map(track => trackOf(row, track, uses.filter(use => use.track === track)))));
}
