#!/bin/sh
# Fetch the documents of questions-fr.jsonl from Debian packages (60 MB), without
# installing them. Run `apt-get update` first if a package is not found.
#
# The questions are model-labelled, and were written against Debian 12:
# aptitude-doc-fr 0.8.13-5, debian-edu-doc-fr 2.12.23~deb12u1, debian-refcard 12.0,
# developers-reference-fr 12.18, eyes17-manuals-fr 5.1.2+repack-1, grisbi-common 2.0.5-1,
# installation-guide-amd64 20230508+deb12u1, kicad-doc-fr 6.0.11+dfsg-1,
# maint-guide-fr 1.2.53, texworks-help-fr 20210308-2.
# Other versions may word things differently.
set -eu
[ $# -eq 1 ] || { echo "usage: fetch-fr.sh OUT_DIR" >&2; exit 2; }
mkdir -p -- "$1"
out=$(cd -- "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

apt-get download -q aptitude-doc-fr debian-edu-doc-fr debian-refcard \
    developers-reference-fr eyes17-manuals-fr grisbi-common \
    installation-guide-amd64 kicad-doc-fr maint-guide-fr texworks-help-fr
for deb in ./*.deb; do dpkg -x "$deb" pkg; done

doc=pkg/usr/share/doc
gzip -dc "$doc/installation-guide-amd64/fr/install.fr.pdf.gz" > "$out/installation.pdf"
gzip -dc "$doc/debian-refcard/refcard-fr-a4.pdf.gz" > "$out/carte-de-reference.pdf"
gzip -dc "$doc/eyes17/fr/eyes17.pdf.gz" > "$out/expeyes.pdf"
cp "$doc/texworks-help-fr/manuel.pdf" "$out/texworks.pdf"
gzip -dc pkg/usr/share/developers-reference/fr/developers-reference.txt.gz \
    > "$out/reference-du-developpeur.txt"
gzip -dc "$doc/maint-guide-fr/maint-guide.fr.txt.gz" > "$out/nouveau-responsable.txt"
cp "$doc/debian-edu-doc-fr/debian-edu-bookworm-manual.html" "$out/debian-edu.html"
cp "$doc/aptitude/html/fr/rn01re01.html" "$out/aptitude-commandes.html"
cp "$doc/aptitude/html/fr/ch02s04s05.html" "$out/aptitude-recherche.html"
cp "$doc/kicad/help/fr/pl_editor.html" "$out/kicad-cartouche.html"
cp "$doc/grisbi/fr/grisbi-manuel003.html" "$out/grisbi-introduction.html"
cp "$doc/grisbi/fr/grisbi-manuel010.html" "$out/grisbi-rapprochement.html"
cp "$doc/grisbi/fr/grisbi-manuel017.html" "$out/grisbi-credits.html"
cp "$doc/grisbi/fr/grisbi-manuel023.html" "$out/grisbi-configuration.html"
cp "$doc/grisbi/fr/grisbi-manuel020.html" "$out/grisbi-associations.html"
