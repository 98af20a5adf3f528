"""Haystack's extractive pipeline, BM25 over paragraphs and then its reader, printing a run.

PEER_PYTHON -m bench.peer DOCUMENTS QUESTIONS [--limit N] [--passages K] [--model NAME]

It runs in an environment of its own, with torch, haystack-ai and transformers-haystack.
"""

import argparse
import json
import os
import time
from pathlib import Path

from bench.data import rows

USUAL_MODEL, USUAL_PASSAGES = "deepset/roberta-base-squad2", 10


def make_retriever(documents: list[dict], passages: int = USUAL_PASSAGES):
    os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
    from haystack import Document
    from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
    from haystack.document_stores.in_memory import InMemoryDocumentStore
    from haystack.document_stores.types import DuplicatePolicy

    store = InMemoryDocumentStore()
    paragraphs = [(row["id"], text) for row in documents for text in row["text"].split("\n\n") if text.strip()]
    store.write_documents([Document(content=text, meta={"doc": doc}) for doc, text in paragraphs], DuplicatePolicy.SKIP)
    return InMemoryBM25Retriever(store, top_k=passages)


def make_reader(model: str):
    from haystack_integrations.components.readers.transformers import TransformersExtractiveReader

    return TransformersExtractiveReader(model, top_k=5, no_answer=False)


def run_line(question: dict, found: list, seconds: float) -> dict:
    answers = [{"text": each.data, "doc": each.document.meta["doc"], "confidence": each.score} for each in found]
    return {"id": question["id"], "answers": answers, "seconds": seconds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=Path)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--limit", type=int, default=400)
    parser.add_argument("--passages", type=int, default=USUAL_PASSAGES)
    parser.add_argument("--model", default=USUAL_MODEL)
    args = parser.parse_args()
    retriever, reader = make_retriever(rows(args.documents), args.passages), make_reader(args.model)
    reader.warm_up()

    def ask(question: dict) -> list:
        found = retriever.run(question["question"])["documents"]
        return reader.run(question["question"], found)["answers"] if found else []

    questions = rows(args.questions)
    ask(questions[-1])  # untimed, to warm up
    for question in questions[: args.limit]:
        began = time.perf_counter()
        print(json.dumps(run_line(question, ask(question), time.perf_counter() - began)), flush=True)


if __name__ == "__main__":
    main()
