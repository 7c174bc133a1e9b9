#!/bin/sh
# Installs whichever of gnuplot, Doxygen and cmocka is missing, with the system's package manager.
set -eu

has() { command -v "$1" >/dev/null; }
has_cmocka() {
  printf '#include <%s.h>\n' setjmp stdarg stddef stdint cmocka | ${CC:-cc} -E - >/dev/null 2>&1
}

if has apt-get; then
  install='apt-get install -y --no-install-recommends' gnuplot=gnuplot-nox cmocka=libcmocka-dev
elif has dnf; then
  install='dnf install -y' gnuplot=gnuplot cmocka=libcmocka-devel
elif has pacman; then
  install='pacman -S --needed --noconfirm' gnuplot=gnuplot cmocka=cmocka
else
  install='' gnuplot=gnuplot cmocka=cmocka
fi

missing=''
has gnuplot || missing="$missing $gnuplot"
has doxygen || missing="$missing doxygen"
has_cmocka || missing="$missing $cmocka"
if [ -z "$missing" ]; then
  echo 'setup: gnuplot, Doxygen and cmocka are all here; nothing to install.'
  exit
fi

give_up() {
  echo "setup: could not install$missing: $1." >&2
  echo '"make run" and "make bench" work without them; the plots, the book and the tests do not.' >&2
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
