"""Python, the command line, HTTP, MCP and Haystack give the same results under the same names."""

import asyncio
import json
import subprocess
import sys

import httpx
from haystack import Document, GeneratedAnswer
from mcp import Client, StdioServerParameters

import quoth
from bench.serving import serving
from quoth.integrations.haystack import QuothReader, QuothValidator

TEXTS = {
    "lease": "🚲 The lease began on 1 July 2021.\fIt ends on 30 June 2031. The annual rent is £27,500.",
    "notice": "Une charge complète dure cinq heures et donne une autonomie de 70 km.",
}
CALLS = [
    ("ask", {"question": "What is the annual rent?"}),
    ("ask", {"question": "Combien de temps dure une charge complète ?"}),
    ("ask", {"question": "Who painted the Mona Lisa?"}),
    ("validate", {"question": "What is the annual rent?", "answer": "£30,000"}),
    ("choose", {"question": "What is the annual rent?", "options": ["£900", "£27,500"]}),
]


def by_command(index):
    for verb, fields in CALLS:
        words = [fields[name] for name in ("question", "answer") if name in fields]
        options = [f"--option={option}" for option in fields.get("options", [])]
        command = [sys.executable, "-m", "quoth", verb, *words, *options, "--index", index, "--json"]
        yield json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def by_http(index):
    with serving("--index", index) as server, httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        return [client.post(f"/{verb}", json=fields).json() for verb, fields in CALLS]


async def by_mcp(index):
    command = StdioServerParameters(command=sys.executable, args=["-m", "quoth", "mcp", "--index", index])
    async with Client(command) as client:
        return [(await client.call_tool(verb, fields)).structured_content for verb, fields in CALLS]


def candidates_by_haystack(question, documents):
    for answer in QuothReader(no_answer=False).run(question, documents)["answers"]:
        answer.meta.pop("answer_page_number", None)
        yield {"text": answer.data, "confidence": answer.score, **answer.meta}


def test_every_interface_gives_the_same_results(tmp_path):
    index = str(tmp_path / "index")
    with quoth.Collection(index) as collection:
        collection.add([{"id": doc, "text": text} for doc, text in TEXTS.items()])
        expected = [getattr(collection, verb)(**fields).to_dict() for verb, fields in CALLS]
    rent, charge, unanswered, validation, choice = expected
    assert [rent["answer"]["text"], charge["answer"]["text"], unanswered["answer"]] == ["£27,500", "cinq heures", None]
    assert (validation["verdict"], choice["option"]) == ("contradicted", 1)

    assert by_http(index) == expected
    assert asyncio.run(by_mcp(index)) == expected

    documents = [Document(id=doc, content=text) for doc, text in TEXTS.items()]
    for result in (rent, charge, unanswered):
        assert list(candidates_by_haystack(result["question"], documents)) == result["candidates"]
    (checked,) = QuothValidator().run([GeneratedAnswer("£30,000", rent["question"], documents)])["answers"]
    assert checked.meta["validation"] == validation

    assert list(by_command(index)) == expected
