#!/bin/sh
# Builds the book into BOOK_DIR/html.    docs/build.sh BOOK_DIR CHAPTER...
#
# Some pictures come from the inspector's programs, in the folder `inspect` beside BOOK_DIR.
set -eu

[ $# -ge 2 ] || { echo "usage: $0 BOOK_DIR CHAPTER..." >&2; exit 2; }
book=$1
shift
for tool in doxygen gnuplot; do
  command -v $tool >/dev/null || { echo "error: the book needs $tool; \"make setup\" installs it" >&2; exit 1; }
done
rm -rf "$book/html" "$book/pages" "$book/traces"
mkdir -p "$book/html" "$book/pages" "$book/traces"

# With no results of the reader's, so that the plots agree with the figures in the text.
plots/draw.sh all "$book/no-results" "$book/html" "$@" >/dev/null
plots/draw.sh sets "$book/no-results" "$book/html" "$@" >/dev/null
for picture in docs/layout.gp chapters/*/*.gp; do
  BOOK=$book PICTURE=$book/html/$(basename "$picture" .gp).png gnuplot "$picture"
done

label_of() { sed -n '1{s/.*{#\(.*\)}$/\1/; s/^#.*/index/; p;}' "$1"; }

# link SOURCE RELATION WORDS
link() {
  [ -z "$1" ] || printf '<a rel="%s" href="%s.html"><span>%s</span>%s</a>' "$2" "$(label_of "$1")" "$3" \
    "$(sed -n '1{s/^# //; s/ {#.*//; s/&/\&amp;/g; s/</\&lt;/g; p;}' "$1")"
}

chapters=$* pages='' previous='' labels=''
set -- docs/index.md
for lesson in chapters/*/lesson.md; do
  lab=${lesson%/*}/lab/assignment.md
  set -- "$@" "$lesson"
  [ ! -f "$lab" ] || set -- "$@" "$lab"
done
set -- "$@" docs/library.md docs/labs.md docs/teaching.md docs/grading.md docs/inspector.md docs/viewer.md docs/limit.md \
  docs/simulate.md docs/nsight.md docs/reproduce.md docs/reference.md docs/glossary.md docs/search.md
for source; do
  shift
  page=$book/pages/$(echo "$source" | tr / _)
  awk -f plots/results.awk -f plots/races.awk -f docs/figures.awk -v page="$source" -v chapters="$chapters" -v inspect="$book/../inspect" \
    -v html="$book/html" plots/data/*.csv >"$page"
  ! grep '^!\[\]' "$source" || { echo "error: that picture in $source has no alt text" >&2; exit 1; }
  awk '/^ *[0-9]+\. / && !listing { print FILENAME ": Doxygen would take this for a list: " $0; exit 1 }
       /^$/ { listing = 1; next } /^[^ 0-9]/ { listing = 0 }' "$page" >&2
  sed -i -f docs/markup.sed "$page"
  sed -n 's/^<a href="\([^"]*\)"><img .*/\1/p' "$page" | while read -r image; do
    [ -f "$book/html/$image" ] || { echo "error: $source shows $image, which nothing draws" >&2; exit 1; }
  done
  printf '\n\\htmlonly[block]\n<nav class="turn">%s%s</nav>\n\\endhtmlonly\n' \
    "$(link "$previous" prev '← Previous')" "$(link "${1:-}" next 'Next →')" >>"$page"
  pages="$pages $page" previous=$source
  [ $# -eq 0 ] || labels="$labels $(label_of "$source")"
done

BOOK=$book PAGES=$pages doxygen docs/Doxyfile
! grep -l ilinebr "$book"/html/*.html || { echo 'error: a quote in backticks has broken a table there' >&2; exit 1; }

cp docs/frames.js "$book/html/book-frames.js"

# A page opened from a file may load a script, but not another page. So each is wrapped in a string.
cp docs/search.js "$book/html/book-search.js"
{
  echo 'const bookPages = ['
  for label in $labels; do
    printf '["%s.html", "' "$label"
    sed 's/<\/\?span[^>]*>//g; s/[\\"]/\\&/g' "$book/html/$label.html" | tr '\n' ' '
    echo '"],'
  done
  echo '];'
} >"$book/html/book-pages.js"
echo "The book is at $book/html/index.html"
