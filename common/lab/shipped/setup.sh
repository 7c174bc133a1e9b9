#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}/source"
if ! command -v gcc >/dev/null || ! command -v make >/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends gcc libc6-dev make
fi
chmod 600 options # the seed
sh course/common/setup.sh labs
make -C course -j2 NVCC=none
