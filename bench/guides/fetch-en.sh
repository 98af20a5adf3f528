#!/bin/sh
# Fetch the documents of questions-en.jsonl from Debian packages (60 MB), without
# installing them. Run `apt-get update` first if a package is not found.
#
# The questions are model-labelled, and were written against Debian 12:
# base-files 12.4+deb12u15, borgbackup-doc 1.2.4-1, bsdgames 2.17-29+b1,
# chrony 4.3-2+deb12u3, fio 3.33-3, freeciv-data 3.0.6-1+deb12u1, freedoom 0.12.1-2,
# hmmer-doc 3.3.2+dfsg-1, lame-doc 3.100-6, miscfiles 1.5+dfsg-4,
# nethack-common 3.6.6-3+b2, postfix-doc 3.7.11-0+deb12u1,
# r-doc-pdf 4.2.2.20221110-2, sgt-puzzles 20230122.806ae71-2.
# Other versions may word things differently.
set -eu
[ $# -eq 1 ] || { echo "usage: fetch-en.sh OUT_DIR" >&2; exit 2; }
mkdir -p -- "$1"
out=$(cd -- "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

apt-get download -q base-files borgbackup-doc bsdgames chrony fio freeciv-data freedoom \
    hmmer-doc lame-doc miscfiles nethack-common postfix-doc r-doc-pdf sgt-puzzles
for deb in ./*.deb; do dpkg -x "$deb" pkg; done

share=pkg/usr/share
doc=$share/doc
gzip -dc "$doc/freedoom/freedoom-manual.pdf.gz" > "$out/freedoom-manual.pdf"
gzip -dc "$doc/hmmer/Userguide.pdf.gz" > "$out/hmmer-guide.pdf"
cp "$doc/bsdgames/trek.pdf" "$out/star-trek.pdf"
for manual in R-FAQ R-admin R-intro; do
    cp "$share/R/doc/manual/$manual.pdf" "$out/"
done
cp "$doc/borgbackup/html/faq.html" "$out/borg-faq.html"
cp "$doc/lame-doc/html/detailed.html" "$out/lame-options.html"
cp "$doc/postfix/html/TLS_README.html" "$out/postfix-tls.html"
cp "$doc/postfix/html/TUNING_README.html" "$out/postfix-tuning.html"
gzip -dc "$doc/fio/HOWTO.rst.gz" > "$out/fio-howto.rst"
gzip -dc "$doc/freeciv-data/FAQ.gz" > "$out/freeciv-faq.txt"
gzip -dc "$doc/chrony/FAQ.gz" > "$out/chrony-faq.txt"
gzip -dc "$doc/nethack-common/Guidebook.txt.gz" > "$out/nethack-guidebook.txt"
gzip -dc "$doc/sgt-puzzles/puzzles.txt.gz" > "$out/puzzles.txt"
gzip -dc "$share/state/us-constitution.gz" > "$out/us-constitution.txt"
gzip -dc "$share/misc/birthtoken.gz" > "$out/birth-tokens.txt"
cp "$share/common-licenses/GFDL-1.3" "$out/GFDL-1.3.txt"
