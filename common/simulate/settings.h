// How the tool tells the program that it has built what was asked for: by these variables of its
// environment, so that the program's own arguments stay its own.
#pragma once

#define NAME_VARIABLE "LAYERGEMM_SIMULATE_NAME"
#define MODEL_VARIABLE "LAYERGEMM_SIMULATE_MODEL"
#define COUNTS_VARIABLE "LAYERGEMM_SIMULATE_COUNTS"
#define TRACE_VARIABLE "LAYERGEMM_SIMULATE_TRACE"
#define HTML_VARIABLE "LAYERGEMM_SIMULATE_HTML"
#define SUPPORT_VARIABLE "LAYERGEMM_SIMULATE_SUPPORT"
