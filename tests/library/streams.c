// The static library on a GPU: from new threads at once, each capturing its calls into a graph.
// A capture fails at any allocation or wait, and records only what goes to its own stream.
#include "library/layergemm.h"
#include "common/random.h"

#include <cuda_runtime_api.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REPLAYS = 50, SAMPLES = 2000 };

#define REQUIRE(call) require((call) == 0, #call)

typedef struct {
  const char *name;
  LayergemmLayout layout;
  int32_t m, n, k;
  LayergemmProblem problem;
  int8_t *a, *b; // on the host
  void *workspace;
  size_t workspace_bytes;
  cudaStream_t stream;
} Job;

static void require(bool held, const char *call) {
  if (!held) {
    printf("not ok - %s: %s; %s\n", call, cudaGetErrorString(cudaGetLastError()),
           layergemm_message(LAYERGEMM_LAUNCH_FAILED));
    exit(1);
  }
}

static void *random_on_both(int8_t **host, size_t bytes, uint64_t seed) {
  void *device = NULL;
  *host = malloc(bytes);
  require(*host, "malloc");
  for (size_t i = 0; i < bytes; ++i) {
    (*host)[i] = (int8_t)random_next(&seed);
  }
  REQUIRE(cudaMalloc(&device, bytes));
  REQUIRE(cudaMemcpy(device, *host, bytes, cudaMemcpyHostToDevice));
  return device;
}

static size_t bytes_of_d(const Job *job) {
  return (size_t)job->m * (size_t)job->n * sizeof(int32_t);
}

// Each call adds A·B to D.
static void prepare(Job *job) {
  LayergemmProblem *p = &job->problem;
  *p = layergemm_problem(job->layout, job->m, job->n, job->k);
  p->a = random_on_both(&job->a, (size_t)p->stride_a, 1);
  p->b = random_on_both(&job->b, (size_t)p->stride_b, 2);
  REQUIRE(cudaMalloc(&p->d, bytes_of_d(job)));
  REQUIRE(cudaMemset(p->d, 0, bytes_of_d(job)));
  p->c = p->d;
  p->beta = 1;
  REQUIRE(layergemm_workspace_bytes(p, &job->workspace_bytes));
  REQUIRE(cudaMalloc(&job->workspace, job->workspace_bytes));
  REQUIRE(cudaStreamCreateWithFlags(&job->stream, cudaStreamNonBlocking));
}

static void multiply(const Job *job) {
  REQUIRE(layergemm_multiply(&job->problem, job->workspace, job->workspace_bytes, job->stream));
}

// Its first call to CUDA is the library's.
static void *call_directly(void *job) {
  for (int i = 0; i < REPLAYS; ++i) {
    multiply(job);
  }
  return NULL;
}

static void *call_by_graph(void *argument) {
  const Job *job = argument;
  cudaGraph_t graph = NULL;
  cudaGraphExec_t ready = NULL;
  REQUIRE(cudaStreamBeginCapture(job->stream, cudaStreamCaptureModeThreadLocal));
  multiply(job);
  REQUIRE(cudaStreamEndCapture(job->stream, &graph));
  REQUIRE(cudaGraphInstantiate(&ready, graph, 0));
  for (int i = 0; i < REPLAYS; ++i) {
    REQUIRE(cudaGraphLaunch(ready, job->stream));
  }
  return NULL;
}

static bool was_added(const Job *job, uint32_t times) {
  uint32_t *d = malloc(bytes_of_d(job));
  require(d, "malloc");
  REQUIRE(cudaMemcpy(d, job->problem.d, bytes_of_d(job), cudaMemcpyDeviceToHost));
  bool right = true;
  uint64_t seed = 3;
  for (int sample = 0; sample < SAMPLES; ++sample) {
    const int64_t row = sample % 2 ? job->m - 1 : (int64_t)(random_next(&seed) % (uint64_t)job->m);
    const int64_t col = sample % 3 ? (int64_t)(random_next(&seed) % (uint64_t)job->n) : job->n - 1;
    uint32_t sum = 0;
    for (int64_t k = 0; k < job->k; ++k) {
      sum += (uint32_t)(job->a[row * job->k + k] *
                        job->b[job->layout == LAYERGEMM_RR ? k * job->n + col : col * job->k + k]);
    }
    right &= d[row * job->n + col] == times * sum;
  }
  free(d);
  return right;
}

int main(void) {
  static Job jobs[] = {{"no workspace", LAYERGEMM_RC, 2048, 2048, .k = 512},
                       {"a few rows", LAYERGEMM_RC, 4, 4096, .k = 4096},
                       {"split K", LAYERGEMM_RC, 200, 200, .k = 32768},
                       {"packing and a cut", LAYERGEMM_RR, 4095, 2049, .k = 4093}};
  enum { JOBS = sizeof jobs / sizeof *jobs };
  for (int i = 0; i < JOBS; ++i) {
    prepare(&jobs[i]);
  }
  for (uint32_t round = 1; round <= 2; ++round) { // graphs first, while no kernel is loaded yet
    pthread_t threads[JOBS];
    REQUIRE(cudaDeviceSynchronize());
    for (int i = 0; i < JOBS; ++i) {
      REQUIRE(
          pthread_create(&threads[i], NULL, round == 1 ? call_by_graph : call_directly, &jobs[i]));
    }
    for (int i = 0; i < JOBS; ++i) {
      REQUIRE(pthread_join(threads[i], NULL));
    }
    REQUIRE(cudaDeviceSynchronize());
    for (int i = 0; i < JOBS; ++i) {
      printf("%s - %s, %s\n", was_added(&jobs[i], round * REPLAYS) ? "ok" : "not ok", jobs[i].name,
             round == 1 ? "captured and replayed" : "from a new thread");
    }
  }
  return 0;
}
