// Reads the runs that page.c and common/inspect/recording.c have written into the page.
import {soMany} from './dom.js';

export const SECTOR_BYTES = 32, BANKS = 32, BANK_BYTES = 4, LANES = 32;

// common/inspect/samples.h has the format.
function unpacked(samples) {
  let width, distances, wavefronts;
  return samples.map(([warp, cost, ideal, first, ...lanes]) => {
    if (lanes.length > 0) [width, distances, wavefronts] = lanes;
    const accesses = distances.flatMap(
        (distance, lane) => distance === null ? [] : [{lane, offset: first + distance, wavefront: wavefronts?.[lane]}]);
    return {warp, cost, ideal, width, accesses};
  });
}

// A row is what one line of source has spent on one operation, in one memory.
function rowOf(line) {
  const isShared = line.operation.includes('shared');
  const kind = /load|store|atomic/.exec(line.operation)?.[0];
  return {
    ...line,
    isShared,
    requests: unpacked(line.samples).sort((a, b) => a.warp - b.warp),
    unit: isShared ? 'wavefront' : 'sector',
    verb: kind === 'load' ? 'reads' : kind === 'store' ? 'writes' : 'updates',
    deed: line.memory ? `${isShared ? 'shared' : 'global'} ${kind} of ${line.memory}` : line.operation,
    place: `${line.file.split('/').at(-1)}:${line.line}`,
  };
}

export function readRuns() {
  return [...document.querySelectorAll('script.run')].map(script => {
    const run = {...JSON.parse(script.textContent), rows: [], sources: []};
    try {
      const recording = JSON.parse(script.nextElementSibling.textContent || '{}');
      return {...run, ...recording, name: run.name, message: run.message, rows: (recording.lines ?? []).map(rowOf)};
    } catch {
      return {...run, message: `${run.message}\nThe program's recording was damaged, and cannot be shown.`};
    }
  });
}

export function costInWords(row, {cost, ideal}) {
  return row.isShared ? `${soMany(cost, 'wavefront')}, ${soMany(cost - ideal, 'conflict')}`
                      : `${soMany(cost, 'sector')}, ideal ${ideal.toLocaleString('en-US')}`;
}
