"""Derive the two English word lists of question analysis from WordNet 3.

    apt-get install wordnet-base
    python scripts/build_answer_types.py

`people.txt` holds the nouns whose commonest sense is a kind of person, so that "which composer" asks for one.
`verbs.txt` holds the words that are verbs more often than not, which tells where a noun phrase ends.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

TARGET = Path(__file__).parent.parent / "src/quoth/language/en/question"
PERSON_FILE = "18"  # noun.person in lexnames(5)
VERB = "2"  # a sense key's part of speech, in senseidx(5)


def records(path: Path) -> Iterator[list[str]]:
    """The fields of each line after the licence."""
    return (line.split() for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith(" "))


def people(wordnet: Path) -> set[str]:
    spellings = {
        fields[0]: fields[4 : 4 + 2 * int(fields[3], 16) : 2]
        for fields in records(wordnet / "data.noun")
        if fields[1] == PERSON_FILE
    }
    # An index line ends with its senses, the commonest first. Proper names are spelled with capitals.
    return {
        word
        for word, _, senses, *rest in records(wordnet / "index.noun")
        if word.isalpha() and word in spellings.get(rest[-int(senses)], [])
    }


def verbs(wordnet: Path) -> set[str]:
    margins: Counter[str] = Counter()
    for key, _, uses in records(wordnet / "cntlist.rev"):
        word, _, sense = key.partition("%")
        margins[word] += int(uses) if sense.startswith(VERB) else -int(uses)
    return {word for word, margin in margins.items() if margin > 0 and word.isalpha()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    wordnet = parser.parse_args().wordnet
    TARGET.mkdir(exist_ok=True)
    for name, words in {"people": people(wordnet), "verbs": verbs(wordnet)}.items():
        (TARGET / f"{name}.txt").write_text("".join(f"{word}\n" for word in sorted(words)), encoding="utf-8")


if __name__ == "__main__":
    main()
