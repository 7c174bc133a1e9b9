#include "common/lab/tool/syscalls.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/syscall.h>

#ifdef __x86_64__
#define NATIVE AUDIT_ARCH_X86_64
#define OLD_CALLS SYS_access, SYS_arch_prctl, SYS_dup2, SYS_readlink
#define FORKS SYS_clone3, SYS_fork, SYS_vfork
#else
#define NATIVE AUDIT_ARCH_AARCH64
#define OLD_CALLS SYS_faccessat
#define FORKS SYS_clone3
#endif

enum { ALLOW = SECCOMP_RET_ALLOW, REFUSE = SECCOMP_RET_ERRNO | ENOSYS, FIRST_X32_CALL = 1 << 30 };

static void emit(FILE *program, uint16_t code, uint32_t operand, uint8_t if_true, uint8_t if_not) {
  fwrite(&(struct sock_filter){code, if_true, if_not, operand}, sizeof(struct sock_filter), 1,
         program);
}

static void load(FILE *program, size_t offset) {
  emit(program, BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset, 0, 0);
}

// Gives the verdict if the test of what was loaded comes out as `outcome`; else goes on.
static void decide_if(FILE *program, uint16_t test, uint32_t operand, bool outcome,
                      uint32_t verdict) {
  emit(program, BPF_JMP | test | BPF_K, operand, !outcome, outcome);
  emit(program, BPF_RET | BPF_K, verdict, 0, 0);
}

// Another instruction set has other numbers for its calls, so only the native one is let through.
static FILE *begin(Bytes *filter, const uint32_t *calls, size_t count, uint32_t verdict) {
  FILE *program = open_bytes(filter);
  load(program, offsetof(struct seccomp_data, arch));
  decide_if(program, BPF_JEQ, NATIVE, false, REFUSE);
  load(program, offsetof(struct seccomp_data, nr));
  decide_if(program, BPF_JGE, FIRST_X32_CALL, true, REFUSE);
  for (size_t i = 0; i < count; ++i) {
    decide_if(program, BPF_JEQ, calls[i], true, verdict);
  }
  return program;
}

static void end(FILE *program, uint32_t verdict) {
  emit(program, BPF_RET | BPF_K, verdict, 0, 0);
  fclose(program);
}

Bytes simulator_filter(void) {
  static const uint32_t allowed[] = {
      // to start and to end; bubblewrap's first process has the same filter, and waits
      SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_set_tid_address, SYS_getrandom,
      // memory
      SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect,
      // files
      SYS_openat, SYS_close, SYS_read, SYS_pread64, SYS_write, SYS_writev, SYS_lseek, SYS_fstat,
      SYS_newfstatat, SYS_fcntl, SYS_dup3,
      // fibers, faults and the watchdog
      SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_setitimer,
      SYS_clock_gettime, SYS_futex, OLD_CALLS};
  Bytes filter;
  FILE *program = begin(&filter, allowed, sizeof allowed / sizeof *allowed, ALLOW);
  end(program, REFUSE);
  return filter;
}

Bytes gpu_filter(void) {
  static const uint32_t refused[] = {FORKS};
  Bytes filter;
  FILE *program = begin(&filter, refused, sizeof refused / sizeof *refused, REFUSE);
  decide_if(program, BPF_JEQ, SYS_clone, false, ALLOW);
  load(program, offsetof(struct seccomp_data, args[0]));
  decide_if(program, BPF_JSET, CLONE_THREAD, true, ALLOW);
  end(program, REFUSE);
  return filter;
}
