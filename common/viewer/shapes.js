// The rows and columns of a memory. Where the program has not declared them, they are guessed.
import {ascending} from './dom.js';
import {BANKS, BANK_BYTES} from './runs.js';

export const WIDEST_ELEMENT = 16;
const LEAST_GAP = 32, LEAST_PITCH = 64, BANK_ROW = BANKS * BANK_BYTES;

const offsetsOf = request => ascending(request.accesses.map(access => access.offset));
const gapsOf = numbers => numbers.slice(1).map((number, i) => number - numbers[i]);
const bunchesOf = offsets => offsets.filter((offset, i) => i === 0 || offset - offsets[i - 1] >= LEAST_GAP);

// Lanes that lie in evenly spaced bunches are in a row each. Uneven ones suggest a swizzle, which
// works within the 128 bytes of the banks.
function pitchAcrossLanes({requests: [request], isShared}) {
  const gaps = gapsOf(bunchesOf(offsetsOf(request)));
  const least = Math.min(...gaps);
  if (gaps.some(gap => gap % least !== 0)) return isShared ? [BANK_ROW] : [];
  return gaps.length > 0 && least >= LEAST_PITCH ? [least] : [];
}

// So is a warp that jumps further than its first bunch is long: from one request to another, or from
// one warp's first to another's.
function pitchAcrossRequests({requests}) {
  const offsets = offsetsOf(requests[0]);
  const length = offsets.filter(offset => !(offset >= bunchesOf(offsets)[1])).at(-1) - offsets[0] + requests[0].width;
  const startsOf = some => bunchesOf(ascending(some.map(one => one.accesses[0].offset)));
  return [requests.slice(0, 2), requests.filter(one => one.warp === requests[0].warp).slice(0, 32),
          requests.filter((one, i) => one.warp !== requests[i - 1]?.warp)]
      .flatMap(some => gapsOf(startsOf(some)).slice(0, 1))
      .filter(jump => jump > length && jump > 2 * requests[0].width);
}

// Each sign gives a multiple of the pitch, so the least is taken. But dynamic shared memory may hold
// several arrays in turn: there a line speaks for itself, or else the costliest that can.
function guessPitch(row, others) {
  if (row.memory !== 'dynamic') {
    return Math.min(...others.flatMap(other => [...pitchAcrossLanes(other), ...pitchAcrossRequests(other)]));
  }
  const witnesses = [row, ...others.sort((a, b) => b.counts.cost - a.counts.cost)];
  return Math.min(...[...witnesses.map(pitchAcrossLanes), ...witnesses.map(pitchAcrossRequests)].find(some => some.length > 0) ?? []);
}

export function shapeOf(row, run) {
  const others = run.rows.filter(other => other.memory === row.memory && other.requests.length > 0);
  const pitch = row.pitch || guessPitch(row, others);
  const isElementKnown = row.elementBytes > 0 && row.elementBytes <= WIDEST_ELEMENT;
  const ofInputs = run.rows.find(other => other.memory === 'A')?.elementBytes;
  return {
    isGuessed: !(row.pitch > 0 && isElementKnown),
    pitch: Number.isFinite(pitch) ? pitch : BANK_ROW,
    elementBytes: isElementKnown ? row.elementBytes : ofInputs || Math.min(4, ...others.map(other => other.requests[0].width)),
  };
}

export function placeOf(offset, {pitch, elementBytes}) {
  const row = Math.floor(offset / pitch);
  return {row, col: Math.floor((offset - row * pitch) / elementBytes)};
}
