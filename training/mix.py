"""Pack the JSON Lines reading sets in the folder DATA into one file, OUT, for training and evaluation."""

from pathlib import Path
from random import Random

import click

from training.sets import ReadingSet, Row, pack, read_rows, write_packed

DEV_SETS = {"squad": "squad1-dev", "nq": "nq-open-dev", "tydi": "tydiqa-dev"}
DEV_SIZE = 2000


def held_out(rows: list[Row]) -> ReadingSet:
    rows = Random(0).sample(rows, min(len(rows), DEV_SIZE))
    return {**pack(rows), "answers": [[answer["text"] for answer in row["answers"]] for row in rows]}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=Path)
def main(data: Path, out: Path) -> None:
    def rows(*names: str) -> list[Row]:
        return [row for name in names for row in read_rows(data / f"{name}.jsonl")]

    piaf, squad2 = rows("piaf"), rows("squad2-train-backtranslated")
    unseen = set(sorted({row["title"] for row in piaf})[::6])
    train = {
        "squad": pack(rows("squad1-train")),
        "squad2-none": pack([row for row in squad2 if not row["answers"]], 0.4),
        "squad2-paraphrased": pack([row for row in squad2 if row["answers"]], 0.25),
        "tydiqa": pack(rows("tydiqa-train"), 2),
        "nq": pack(rows("nq-mrqa-extra"), 2),
        "qamr": pack(rows("qamr-dev", "qamr-test"), 0.3, titled=False),
        "fairytale": pack(rows("fairytaleqa-train", "fairytaleqa-dev", "fairytaleqa-test"), 0.7, titled=False),
        "mixed": pack(rows("mlqa-dev", "quoref-subset", "tatqa-text", "hotpotqa-sample"), titled=False),
        "piaf": pack([row for row in piaf if row["title"] not in unseen], 2),
        "squad-fr": pack(rows("squad-translated"), 0.55),
        "squad2-none-fr": pack(rows("squad2-none-translated"), 0.15),
    }
    dev = {name: held_out(rows(file)) for name, file in DEV_SETS.items()}
    dev["piaf"] = held_out([row for row in piaf if row["title"] in unseen])
    write_packed(out, {"train": train, "dev": dev})


if __name__ == "__main__":
    main()
