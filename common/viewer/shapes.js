// The rows and columns of a memory. Where the program has not declared them, they are guessed.
import {ascending} from './dom.js';
import {BANKS, BANK_BYTES} from './runs.js';

export const WIDEST_ELEMENT = 16;
const LEAST_GAP = 32, LEAST_PITCH = 64, BANK_ROW = BANKS * BANK_BYTES;

const offsetsOf = request => ascending(request.accesses.map(access => access.offset));
const gapsOf = numbers => numbers.slice(1).map((number, i) => number - numbers[i]);

// Lanes that lie in evenly spaced bunches are in a row each. Uneven ones suggest a swizzle, which
// works within the 128 bytes of the banks.
function pitchAcrossLanes({requests: [request], isShared}) {
  const offsets = offsetsOf(request);
  const gaps = gapsOf(offsets.filter((offset, i) => i === 0 || offset - offsets[i - 1] >= LEAST_GAP));
  const least = Math.min(...gaps);
  if (gaps.some(gap => gap % least !== 0)) return isShared ? BANK_ROW : undefined;
  return gaps.length > 0 && least >= LEAST_PITCH ? least : undefined;
}

// Else the shortest jump from one request to another that leaves a gap: within a warp, or between two.
function pitchAcrossRequests({requests}) {
  const offsets = offsetsOf(requests[0]);
  const extent = Math.max(offsets.at(-1) - offsets[0] + requests[0].width, LEAST_GAP);
  const firsts = requests.filter((request, i) => request.warp !== requests[i - 1]?.warp);
  return ascending([requests.slice(0, 2), firsts].flatMap(some => gapsOf(ascending(some.map(one => one.accesses[0].offset)))))
      .find(jump => jump > extent);
}

// One memory may hold several arrays in turn. So a line's own requests are asked first, and then
// those of the costliest.
export function shapeOf(row, run) {
  const others = run.rows.filter(other => other.memory === row.memory && other.requests.length > 0);
  const witnesses = [row, ...others.sort((a, b) => b.counts.cost - a.counts.cost)];
  const guess = [...witnesses.map(pitchAcrossLanes), ...witnesses.map(pitchAcrossRequests)].find(Boolean) ?? BANK_ROW;
  const isElementKnown = row.elementBytes > 0 && row.elementBytes <= WIDEST_ELEMENT;
  const narrowest = Math.min(4, ...others.map(other => other.requests[0].width));
  return {
    isGuessed: !(row.pitch > 0 && isElementKnown),
    pitch: row.pitch || guess,
    elementBytes: isElementKnown ? row.elementBytes : run.limits[0].unit === 'TOPS' && row.isShared ? 1 : narrowest,
  };
}

export function placeOf(offset, {pitch, elementBytes}) {
  const row = Math.floor(offset / pitch);
  return {row, col: Math.floor((offset - row * pitch) / elementBytes)};
}
