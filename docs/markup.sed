# Turns a page's plain Markdown into what Doxygen needs.

# The title without a label is the front page.
1s/^# \([^{]*\)$/\\mainpage \1/

# A page that is also read as a plain file links to others by their files.
s|](\([./]*docs/\)\{0,1\}\([a-z]*\)\.md)|](@ref \2)|g

# A listing says which file it is from.
s#^\\\(snippet\|include\) \([^ ]*\).*#<div class="from">%\2</div>\n&#

# Older versions of Doxygen do not know <details>, and would print alt text as a caption.
s#^</\{0,1\}details>.*#\\htmlonly[block]\n&\n\\endhtmlonly#
s|^!\[\([^]]*\)\](\([^)]*\))$|\\htmlonly[block]\n<a href="\2"><img class="figure" src="\2" alt="\1"></a>\n\\endhtmlonly|
