// Timing by CUDA graph. A short kernel ends before the host has launched the next, so a plain loop
// would time the host.
#include "common/cuda/cuda_check.h"
#include "common/cuda/default_stream.h"
#include "common/device.h"
#include "common/status.h"

#include <stdlib.h>

struct Graph {
  cudaGraphExec_t ready;
  int32_t count;
};

static cudaStream_t recorder;
static cudaEvent_t start, stop;

Graph *graph_record(void (*launch)(void *context), void *context, int32_t count) {
  if (!recorder) {
    CUDA_CHECK(cudaStreamCreateWithFlags(&recorder, cudaStreamNonBlocking));
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));
  }
  CUDA_CHECK(cudaStreamBeginCapture(recorder, cudaStreamCaptureModeRelaxed));
  default_stream = recorder;
  launch(context);
  CUDA_CHECK(cudaEventRecordWithFlags(start, recorder, cudaEventRecordExternal));
  for (int32_t i = 0; i < count; ++i) {
    launch(context);
  }
  CUDA_CHECK(cudaEventRecordWithFlags(stop, recorder, cudaEventRecordExternal));
  default_stream = NULL;

  cudaGraph_t recorded = NULL;
  size_t nodes = 0;
  CUDA_CHECK(cudaStreamEndCapture(recorder, &recorded));
  CUDA_CHECK(cudaGraphGetNodes(recorded, NULL, &nodes));
  Graph *graph = NULL;
  if (nodes >= (size_t)count + 3) { // with the untimed launch and the two events
    graph = allocate(sizeof *graph);
    graph->count = count;
    CUDA_CHECK(cudaGraphInstantiateWithFlags(&graph->ready, recorded, 0));
    CUDA_CHECK(cudaGraphUpload(graph->ready, NULL));
  }
  CUDA_CHECK(cudaGraphDestroy(recorded));
  return graph;
}

double graph_replay(const Graph *graph) {
  float milliseconds = 0;
  CUDA_CHECK(cudaGraphLaunch(graph->ready, NULL));
  CUDA_CHECK(cudaStreamSynchronize(NULL));
  CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
  return (double)milliseconds * 1e3 / graph->count;
}

void graph_free(Graph *graph) {
  if (graph) {
    CUDA_CHECK(cudaGraphExecDestroy(graph->ready));
    free(graph);
  }
}
