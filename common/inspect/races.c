#include "common/inspect/races.h"

#include "common/inspect/flight.h"
#include "common/inspect/order.h"
#include "common/inspect/race_causes.h"
#include "common/inspect/witnesses.h"
#include "common/sim/faults.h"
#include "common/sim/gpus.h"
#include "common/sim/shared.h"
#include "common/sim/threads.h"

#include <string.h>

enum { NOBODY, EXCUSED, FIRST_ACCESS }; // the numbers of accesses
enum { CHUNK_BYTES = 16, WORD_BYTES = 4, RECENT_READS = 4 };
enum {
  MOST_BYTES = CHUNK_BYTES * SHARED_WITHOUT_OPTING_IN + MAX_CLUSTER_BLOCKS * MOST_SHARED_OF_ANY
};

// A link in the list of those who have read some of a chunk since it was written.
typedef struct {
  uint32_t access, next;
  uint32_t bytes; // a bit for each
} Reader;

// One byte, for a message.
typedef struct {
  const Area *area;
  size_t offset;
} Byte;

static Access *accesses;
static Reader *readers; // the first is not used
static size_t access_count, access_room, reader_count, reader_room;
static uint32_t writer_of_byte[MOST_BYTES], readers_of_chunk[MOST_BYTES / CHUNK_BYTES];
static uint32_t atomics_of_word[MOST_BYTES / WORD_BYTES][2]; // the last, and the last by another
static uint64_t cluster;
static bool has_deferred;
static size_t numbered_bytes, variable_bytes;
static uint32_t ticketless; // the deferred access that is being described

// A read of junk is most often half of a race, so it is told only if the other half never comes.
static struct {
  uint32_t access;
  Byte byte;
} junk_read;

static uint32_t add_access(Access access) {
  accesses = with_room(accesses, access_count, &access_room, sizeof *accesses);
  accesses[access_count] = access;
  return (uint32_t)access_count++;
}

static uint32_t add_reader(Reader reader) {
  readers = with_room(readers, reader_count, &reader_room, sizeof *readers);
  readers[reader_count] = reader;
  return (uint32_t)reader_count++;
}

// An area gets its numbers when the cluster first touches it.
static void number_bytes(Area *area) {
  if (area->cluster != cluster) {
    area->cluster = cluster;
    area->first_byte = numbered_bytes;
    numbered_bytes += (area->bytes + CHUNK_BYTES - 1) / CHUNK_BYTES * CHUNK_BYTES;
    variable_bytes += area->region->alignment > 0 ? area->bytes : 0;
  }
}

size_t variable_bytes_used(void) {
  return variable_bytes;
}

void races_restart(void) {
  memset(writer_of_byte, 0, numbered_bytes * sizeof *writer_of_byte);
  memset(readers_of_chunk, 0, numbered_bytes / CHUNK_BYTES * sizeof *readers_of_chunk);
  memset(atomics_of_word, 0, numbered_bytes / WORD_BYTES * sizeof *atomics_of_word);
  numbered_bytes = variable_bytes = 0;
  has_deferred = false;
  ++cluster;
  access_count = reader_count = 0;
  while (access_count < FIRST_ACCESS) {
    add_access((Access){0});
  }
  add_reader((Reader){0});
  ticketless = junk_read.access = NOBODY;
}

static void call_witness(const Access *access) {
  add_witness(access->thread, operations[access->site->operation].deed, &access->site->calls);
}

// Whether the thread of one access had already been past the other's line, since the two last met.
// Then it is the other that the program puts first, and this thread has overtaken it.
static bool has_overtaken(const Access *access, const Access *other) {
  for (const Access *before = access - 1; before >= &accesses[FIRST_ACCESS]; --before) {
    if (before->thread == access->thread && !before->unfinished) {
      if (is_behind(before->moment, other->thread)) {
        return false;
      }
      if (before->site == other->site) {
        return true;
      }
    }
  }
  return false;
}

// `was_junk`: the first is a read that came, on this schedule, before anything had written the
// byte.
static void require_order(uint32_t earlier, uint32_t later, Byte byte, bool was_junk) {
  const Access *first = &accesses[earlier];
  const Access *second = &accesses[later];
  if (earlier == later || (!first->unfinished && is_behind(first->moment, second->thread))) {
    return;
  }
  if (first->site->manner == SIM_BY_CAS
          ? !use_of(second).writes
          : second->site->manner == SIM_BY_CAS && !use_of(first).writes) {
    return; // a CAS loop may begin with a plain read, which it checks
  }
  const char *what = NULL;
  const char *cause = NULL;
  const bool still_reading = first->unfinished && !use_of(first).writes;
  const bool reversed = was_junk || (!still_reading && has_overtaken(first, second));
  describe_race(reversed ? second : first, reversed ? first : second, &what, &cause);
  call_witness(reversed ? second : first);
  call_witness(reversed ? first : second);
  mark_scene(byte.area, byte.offset);
  kernel_fault("race in shared memory: byte %zu of %s %s. The usual cause is %s.", byte.offset,
               long_name(byte.area), what, cause);
}

static void require_fence(const Access *write, const Access *read, Byte byte) {
  if (use_of(read).by_proxy && !use_of(read).writes && !use_of(write).by_proxy &&
      !is_fenced(write->moment, read->thread)) {
    call_witness(write);
    call_witness(read);
    mark_scene(byte.area, byte.offset);
    kernel_fault("race in shared memory: byte %zu of %s is read through the async proxy, which may "
                 "not see what was written. The usual cause is a missing proxy_fence() between the "
                 "write and the barrier.",
                 byte.offset, long_name(byte.area));
  }
}

// Checks the access against the last writer of each byte.
static void check_writers(uint32_t access, const uint32_t *writers, const uint8_t *contents,
                          Byte first, size_t bytes) {
  const Access *mine = &accesses[access];
  const bool reads = is_atomic(mine) ? mine->site->manner != SIM_BY_EXCHANGE : !use_of(mine).writes;
  for (size_t i = 0; i < bytes; ++i) {
    const Byte byte = {first.area, first.offset + i};
    if (writers[i] == EXCUSED || (i > 0 && writers[i] == writers[i - 1])) {
      continue;
    }
    if (writers[i] != NOBODY) {
      require_order(writers[i], access, byte, false);
      require_fence(&accesses[writers[i]], &accesses[access], byte);
    } else if (reads && contents[i] == SPOILED_BYTE && junk_read.access == NOBODY) {
      junk_read.access = access;
      junk_read.byte = byte;
    }
  }
}

// Checks a write against those who have read its bytes, and forgets them.
static void check_readers(uint32_t access, size_t chunk, uint32_t bytes, Byte start) {
  for (uint32_t *link = &readers_of_chunk[chunk]; *link != 0;) {
    Reader *reader = &readers[*link];
    if ((reader->bytes & bytes) != 0) {
      const size_t i = (size_t)__builtin_ctz(reader->bytes & bytes);
      require_order(reader->access, access, (Byte){start.area, start.offset + i},
                    writer_of_byte[chunk * CHUNK_BYTES + i] == NOBODY);
      reader->bytes &= ~bytes;
    }
    if (reader->bytes == 0) {
      *link = reader->next;
    } else {
      link = &reader->next;
    }
  }
}

// Atomics never race with one another, so they are kept apart from the writers.
static void check_atomics(uint32_t access, uint32_t atomics[2], Byte byte) {
  if (is_atomic(&accesses[access])) {
    atomics[1] = accesses[atomics[0]].thread != accesses[access].thread ? atomics[0] : atomics[1];
    atomics[0] = access;
    return;
  }
  for (int i = 0; i < 2 && atomics[i] != NOBODY; ++i) {
    if (!has_heard_from(accesses[atomics[i]].moment, accesses[access].thread)) {
      require_order(atomics[i], access, byte, false);
    }
  }
}

static void check_within_chunk(uint32_t access, const Area *area, size_t offset, size_t bytes) {
  uint32_t *writers = &writer_of_byte[area->first_byte + offset];
  const size_t chunk = (area->first_byte + offset) / CHUNK_BYTES;
  const uint32_t bits = ((1U << bytes) - 1) << offset % CHUNK_BYTES;
  const Byte first = {area, offset};
  check_writers(access, writers, (const uint8_t *)area->start + offset, first, bytes);
  for (size_t at = offset; at < offset + bytes; at += WORD_BYTES) {
    check_atomics(access, atomics_of_word[(area->first_byte + at) / WORD_BYTES], first);
  }
  if (use_of(&accesses[access]).writes) {
    check_readers(access, chunk, bits, (Byte){first.area, offset - offset % CHUNK_BYTES});
    for (size_t i = 0; i < bytes; ++i) { // an atomic leaves the last writer, but the byte is set
      writers[i] = !is_atomic(&accesses[access]) ? access
                   : writers[i] == NOBODY        ? EXCUSED
                                                 : writers[i];
    }
  } else if (readers[readers_of_chunk[chunk]].access == access) {
    readers[readers_of_chunk[chunk]].bytes |= bits;
  } else {
    readers_of_chunk[chunk] = add_reader((Reader){access, readers_of_chunk[chunk], bits});
  }
}

// A thread that repeats itself with no barrier in between needs no new record.
static uint32_t access_for(int32_t thread, const Site *site) {
  if (operations[site->operation].use.deferred) {
    has_deferred = true;
    ticketless = ticketless ? ticketless : add_access((Access){site, thread, .unfinished = true});
    return ticketless;
  }
  const Moment moment = thread_moment(thread);
  for (size_t i = access_count - 1; i + RECENT_READS >= access_count && i >= FIRST_ACCESS; --i) {
    const Access *before = &accesses[i];
    if (before->thread != thread || before->moment.time != moment.time) {
      break;
    }
    if (before->site == site) {
      return (uint32_t)i;
    }
    if (before->site->operation != OP_SHARED_LOAD || site->operation != OP_SHARED_LOAD) {
      break;
    }
  }
  return add_access((Access){site, thread, false, moment, 0});
}

void forget_readers(void) {
  if (!has_deferred) {
    memset(readers_of_chunk, 0, numbered_bytes / CHUNK_BYTES * sizeof *readers_of_chunk);
    reader_count = 1;
  }
}

void check_access(int32_t thread, const Site *site, Area *area, size_t offset, size_t bytes) {
  number_bytes(area);
  const uint32_t access = access_for(thread, site);
  accesses[access].bytes += (uint32_t)bytes;
  for (const size_t end = offset + bytes; offset < end;) {
    const size_t next = (offset / CHUNK_BYTES + 1) * CHUNK_BYTES;
    check_within_chunk(access, area, offset, (next < end ? next : end) - offset);
    offset = next;
  }
}

void excuse_junk(Area *area, size_t offset, size_t bytes) {
  number_bytes(area);
  uint32_t *writers = &writer_of_byte[area->first_byte + offset];
  for (size_t i = 0; i < bytes; ++i) {
    writers[i] = writers[i] == NOBODY ? EXCUSED : writers[i];
  }
}

uint32_t take_ticket(void) {
  const uint32_t ticket = ticketless;
  const Access *access = &accesses[ticket];
  flight_start(access->thread, access->site->operation, access->bytes);
  ticketless = NOBODY;
  return ticket;
}

bool is_unfinished(uint32_t ticket) {
  return accesses[ticket].unfinished;
}

void redeem_ticket(uint32_t ticket, const void *barrier) {
  Access *access = &accesses[ticket];
  access->moment = barrier ? landing_moment(barrier) : thread_moment(access->thread);
  access->unfinished = false;
  flight_land(access->thread, access->site->operation, access->bytes);
}

void check_cluster_end(void) {
  if (junk_read.access != NOBODY) {
    call_witness(&accesses[junk_read.access]);
    mark_scene(junk_read.byte.area, junk_read.byte.offset);
    kernel_fault("byte %zu of %s is read, but nothing has written it. The usual cause is an array "
                 "that is only partly filled, as at an edge: shared memory does not begin as "
                 "zeros. If the value is never used, say so with promise_unused(), from "
                 "common/isa/memory_space.h.",
                 junk_read.byte.offset, long_name(junk_read.byte.area));
  }
  for (size_t i = FIRST_ACCESS; i < access_count; ++i) {
    if (accesses[i].unfinished && accesses[i].site->operation == OP_TMA_STORE) {
      call_witness(&accesses[i]);
      kernel_fault("the block ends while a TMA store may still be reading its shared memory. The "
                   "usual cause is a missing tma_store_wait(0) at the end.");
    }
  }
}
