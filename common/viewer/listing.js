// The source, with its counts or its faults under their lines.
import {classes, html, reveal, scroller, soMany} from './dom.js';
import {LANES, costInWords} from './runs.js';

function countsInWords(row) {
  const {counts, merged} = row;
  const active = LANES - counts.idle / counts.requests;
  return [
    html('span', {class: 'figures'}, `${row.deed}: ${soMany(counts.requests, 'request')}`, row.memory && `, ${costInWords(row, counts)}`),
    merged.requests < counts.requests &&
        html('span', {class: 'merged'}, `as ptxas may merge them: ${soMany(merged.requests, 'request')}, ${costInWords(row, merged)}`),
    counts.idle > 0 && html('span', {}, `diverges: ${Number(active.toPrecision(3))} lanes of 32, on average`),
  ];
}

function rowNote(row, choose) {
  const canStep = row.requests.length > 0;
  const element = html(canStep ? 'button' : 'div', {class: classes({note: true, worst: row.worst}), click: canStep && (() => choose(row))},
                       row.worst ? html('strong', {}, '▲ The worst line') : false, countsInWords(row),
                       !canStep && row.memory && html('span', {}, 'none of its requests is in the sample'));
  return {file: row.file, line: row.line, row, element};
}

function witnessNotes(witness) {
  return witness.calls.map(({file, line}, depth) => ({
    file,
    line,
    element: html('div', {class: classes({note: true, worst: depth === 0})},
                  html('strong', {}, depth === 0 ? `▲ Thread ${witness.name} ${witness.deed} here` : `Thread ${witness.name} came from here`)),
  }));
}

function fileListing(source, notes) {
  const code = new Map(source.lines);
  const numbers = [...new Set([...code.keys(), ...notes.map(note => note.line)])].sort((a, b) => a - b);
  const caveat = source.length === 0 ? 'The file was not found.'
      : source.stale ? 'It has changed since the program was built, so the lines may be the wrong ones.'
      : source.lines.length < source.length && `Only ${source.lines.length} of its ${source.length} lines are shown.`;
  return [
    html('h3', {}, source.file), caveat && html('p', {class: 'aside'}, caveat),
    numbers.map(number => [html('div', {class: 'code'}, html('span', {class: 'number'}, number), html('code', {}, code.get(number) ?? '')),
                           notes.filter(note => note.line === number).map(note => note.element)]),
  ];
}

export class Listing {
  constructor(run, choose) {
    this.notes = [...run.rows.map(row => rowNote(row, choose)), ...(run.witnesses ?? []).flatMap(witnessNotes)];
    this.element = scroller('The source', run.sources.map(source => fileListing(source, this.notes.filter(note => note.file === source.file))));
    this.element.classList.add('listing');
  }

  mark(row) {
    this.notes.forEach(note => note.element.setAttribute('aria-current', note.row === row));
    reveal(this.notes.find(note => note.row === row).element);
  }

  revealLine({file, line}) {
    reveal(this.notes.find(note => note.file === file && note.line === line).element);
  }
}
