#!/bin/sh
# Fetch the documents of questions-en.jsonl and questions-fr.jsonl into OUT_DIR/en and OUT_DIR/fr, from Debian
# packages (120 MB), without installing them. Run `apt-get update` first if a package is not found.
#
# The questions are model-labelled, and were written against the Debian 12 versions listed below.
# Other versions may word things differently.
set -eu
[ $# -eq 1 ] || { echo "usage: fetch.sh OUT_DIR" >&2; exit 2; }
mkdir -p -- "$1/en" "$1/fr"
out=$(cd -- "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
share=pkg/usr/share
doc=$share/doc

unpack() {
    apt-get download -q "$@"
    for deb in ./*.deb; do dpkg -x "$deb" pkg; done
    rm ./*.deb
}

# base-files 12.4+deb12u15, borgbackup-doc 1.2.4-1, bsdgames 2.17-29+b1,
# chrony 4.3-2+deb12u3, fio 3.33-3, freeciv-data 3.0.6-1+deb12u1, freedoom 0.12.1-2,
# hmmer-doc 3.3.2+dfsg-1, lame-doc 3.100-6, miscfiles 1.5+dfsg-4,
# nethack-common 3.6.6-3+b2, postfix-doc 3.7.11-0+deb12u1,
# r-doc-pdf 4.2.2.20221110-2, sgt-puzzles 20230122.806ae71-2.
unpack base-files borgbackup-doc bsdgames chrony fio freeciv-data freedoom \
    hmmer-doc lame-doc miscfiles nethack-common postfix-doc r-doc-pdf sgt-puzzles
gzip -dc "$doc/freedoom/freedoom-manual.pdf.gz" > "$out/en/freedoom-manual.pdf"
gzip -dc "$doc/hmmer/Userguide.pdf.gz" > "$out/en/hmmer-guide.pdf"
cp "$doc/bsdgames/trek.pdf" "$out/en/star-trek.pdf"
for manual in R-FAQ R-admin R-intro; do
    cp "$share/R/doc/manual/$manual.pdf" "$out/en/"
done
cp "$doc/borgbackup/html/faq.html" "$out/en/borg-faq.html"
cp "$doc/lame-doc/html/detailed.html" "$out/en/lame-options.html"
cp "$doc/postfix/html/TLS_README.html" "$out/en/postfix-tls.html"
cp "$doc/postfix/html/TUNING_README.html" "$out/en/postfix-tuning.html"
gzip -dc "$doc/fio/HOWTO.rst.gz" > "$out/en/fio-howto.rst"
gzip -dc "$doc/freeciv-data/FAQ.gz" > "$out/en/freeciv-faq.txt"
gzip -dc "$doc/chrony/FAQ.gz" > "$out/en/chrony-faq.txt"
gzip -dc "$doc/nethack-common/Guidebook.txt.gz" > "$out/en/nethack-guidebook.txt"
gzip -dc "$doc/sgt-puzzles/puzzles.txt.gz" > "$out/en/puzzles.txt"
gzip -dc "$share/state/us-constitution.gz" > "$out/en/us-constitution.txt"
gzip -dc "$share/misc/birthtoken.gz" > "$out/en/birth-tokens.txt"
cp "$share/common-licenses/GFDL-1.3" "$out/en/GFDL-1.3.txt"

# aptitude-doc-fr 0.8.13-5, debian-edu-doc-fr 2.12.23~deb12u1, debian-refcard 12.0,
# developers-reference-fr 12.18, eyes17-manuals-fr 5.1.2+repack-1, grisbi-common 2.0.5-1,
# installation-guide-amd64 20230508+deb12u1, kicad-doc-fr 6.0.11+dfsg-1,
# maint-guide-fr 1.2.53, texworks-help-fr 20210308-2.
unpack aptitude-doc-fr debian-edu-doc-fr debian-refcard \
    developers-reference-fr eyes17-manuals-fr grisbi-common \
    installation-guide-amd64 kicad-doc-fr maint-guide-fr texworks-help-fr
gzip -dc "$doc/installation-guide-amd64/fr/install.fr.pdf.gz" > "$out/fr/installation.pdf"
gzip -dc "$doc/debian-refcard/refcard-fr-a4.pdf.gz" > "$out/fr/carte-de-reference.pdf"
gzip -dc "$doc/eyes17/fr/eyes17.pdf.gz" > "$out/fr/expeyes.pdf"
cp "$doc/texworks-help-fr/manuel.pdf" "$out/fr/texworks.pdf"
gzip -dc "$share/developers-reference/fr/developers-reference.txt.gz" \
    > "$out/fr/reference-du-developpeur.txt"
gzip -dc "$doc/maint-guide-fr/maint-guide.fr.txt.gz" > "$out/fr/nouveau-responsable.txt"
cp "$doc/debian-edu-doc-fr/debian-edu-bookworm-manual.html" "$out/fr/debian-edu.html"
cp "$doc/aptitude/html/fr/rn01re01.html" "$out/fr/aptitude-commandes.html"
cp "$doc/aptitude/html/fr/ch02s04s05.html" "$out/fr/aptitude-recherche.html"
cp "$doc/kicad/help/fr/pl_editor.html" "$out/fr/kicad-cartouche.html"
cp "$doc/grisbi/fr/grisbi-manuel003.html" "$out/fr/grisbi-introduction.html"
cp "$doc/grisbi/fr/grisbi-manuel010.html" "$out/fr/grisbi-rapprochement.html"
cp "$doc/grisbi/fr/grisbi-manuel017.html" "$out/fr/grisbi-credits.html"
cp "$doc/grisbi/fr/grisbi-manuel023.html" "$out/fr/grisbi-configuration.html"
cp "$doc/grisbi/fr/grisbi-manuel020.html" "$out/fr/grisbi-associations.html"
