#!/bin/sh
# Installs what is missing, with the system's package manager.
#
#     common/setup.sh         g++, gnuplot, Doxygen and cmocka
#     common/setup.sh labs    g++, libarchive, Jansson, libseccomp and bubblewrap
set -eu

has() { command -v "$1" >/dev/null; }
has_headers() { printf '#include <%s.h>\n' "$@" | ${CC:-cc} -E - >/dev/null 2>&1; }

install='' cpp=gcc gnuplot=gnuplot cmocka=cmocka archive=libarchive jansson=jansson seccomp=libseccomp
if has apt-get; then
  install='apt-get install -y --no-install-recommends'
  cpp=g++ gnuplot=gnuplot-nox cmocka=libcmocka-dev archive=libarchive-dev jansson=libjansson-dev seccomp=libseccomp-dev
elif has dnf; then
  install='dnf install -y'
  cpp=gcc-c++ cmocka=libcmocka-devel archive=libarchive-devel jansson=jansson-devel seccomp=libseccomp-devel
elif has pacman; then
  install='pacman -S --needed --noconfirm'
fi

missing=''
has g++ || missing=" $cpp"
if [ "${1:-}" = labs ]; then
  wanted='g++, libarchive, Jansson, libseccomp and bubblewrap'
  without='build/lab needs the three libraries. Only grading needs bubblewrap, and only a file in C++ needs g++.'
  has_headers archive || missing="$missing $archive"
  has_headers jansson || missing="$missing $jansson"
  has_headers seccomp || missing="$missing $seccomp"
  has bwrap || missing="$missing bubblewrap"
else
  wanted='g++, gnuplot, Doxygen and cmocka'
  without='"make run" and "make bench" work without them; build/simulate, the plots, the book and the tests do not.'
  has gnuplot || missing="$missing $gnuplot"
  has doxygen || missing="$missing doxygen"
  has_headers setjmp stdarg stddef stdint cmocka || missing="$missing $cmocka"
fi
if [ -z "$missing" ]; then
  echo "setup: $wanted are all here; nothing to install."
  exit
fi

give_up() {
  echo "setup: could not install$missing: $1." >&2
  echo "$without" >&2
  exit 1
}

as_root() {
  if [ "$(id -u)" -ne 0 ]; then
    has sudo || give_up 'that takes root, and there is no sudo'
    set -- sudo "$@"
  fi
  echo "setup: running: $*"
  "$@"
}

[ -n "$install" ] || give_up 'there is no apt-get, dnf or pacman'
echo "setup: missing:$missing"
if has apt-get; then
  as_root apt-get update || echo 'setup: going on with the package lists as they are'
fi
# shellcheck disable=SC2086 # both are lists of words
as_root env DEBIAN_FRONTEND=noninteractive $install $missing || give_up 'the package manager failed'
