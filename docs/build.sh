#!/bin/sh
# Builds the book into BOOK_DIR/html.    docs/build.sh BOOK_DIR CHAPTER...
set -eu

[ $# -ge 2 ] || { echo "usage: $0 BOOK_DIR CHAPTER..." >&2; exit 2; }
book=$1
shift
for tool in doxygen gnuplot; do
  command -v $tool >/dev/null || { echo "error: the book needs $tool; \"make setup\" installs it" >&2; exit 1; }
done
rm -rf "$book/html" "$book/pages"
mkdir -p "$book/html" "$book/pages"

# With no results of the reader's, so that the plots agree with the figures in the text.
plots/draw.sh all "$book/no-results" "$book/html" "$@" >/dev/null
for picture in docs/layout.gp chapters/*/*.gp; do
  PICTURE=$book/html/$(basename "$picture" .gp).png gnuplot "$picture"
done

pages=''
for source in docs/index.md chapters/*/lesson.md docs/reproduce.md docs/reference.md; do
  page=$book/pages/$(echo "$source" | tr / _)
  awk -f plots/results.awk -f docs/figures.awk -v page="$source" -v chapters="$*" plots/data/h100*.csv >"$page"
  sed -i -f docs/markup.sed "$page"
  sed -n 's/^<a href="\([^"]*\)"><img .*/\1/p' "$page" | while read -r image; do
    [ -f "$book/html/$image" ] || { echo "error: $source shows $image, which nothing draws" >&2; exit 1; }
  done
  pages="$pages $page"
done

BOOK=$book PAGES=$pages doxygen docs/Doxyfile
echo "The book is at $book/html/index.html"
