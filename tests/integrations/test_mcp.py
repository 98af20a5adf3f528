import asyncio
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters

import quoth


@pytest.fixture(scope="module")
def replies(tmp_path_factory):
    """One conversation between the SDK's client and the real command."""
    cache = {"XDG_CACHE_HOME": str(tmp_path_factory.mktemp("cache"))}
    command = StdioServerParameters(command=sys.executable, args=["-m", "quoth", "mcp", "examples/en"], env=cache)

    async def converse():
        async with Client(command) as client:
            wrong = await client.call_tool("ask", {"question": "When?", "where": {"after": "soon"}})
            asked = await client.call_tool("ask", {"question": "When does the lease end?"})
            evidence = asked.structured_content["answer"]["evidence"][0]
            place = {name: evidence[name] for name in ("doc", "start", "end")}
            return {
                "tools": (await client.list_tools()).tools,
                "wrong": wrong,
                "misspelt": await client.call_tool("ask", {"question": "When?", "were": {"site": "west"}}),
                "relative": await client.call_tool("ask", {"question": "Which lease?", "where": {"path": "examples"}}),
                "evidence": evidence,
                "near": await client.call_tool("read", place | {"context": 0}),
                "around": await client.call_tool("read", place),
                "file": await client.call_tool("read", {"doc": __file__}),
            }

    return asyncio.run(converse())


def test_the_tools_describe_themselves(replies):
    assert [tool.name for tool in replies["tools"]] == ["ask", "validate", "choose", "read"]
    for tool in replies["tools"]:
        assert tool.description
        assert tool.output_schema["properties"]
        assert tool.annotations.read_only_hint
        assert all(parameter["description"] for parameter in tool.input_schema["properties"].values())


def test_a_tool_offers_only_the_systems_that_can_do_its_job(replies):
    offered = [tool.input_schema["properties"]["system"]["enum"] for tool in replies["tools"][1:3]]
    assert offered == [["quoth", "prodicos"], ["quoth", "multitext"]]


def test_read_around_a_citation(replies):
    evidence, near, around = replies["evidence"], *(replies[name].structured_content for name in ("near", "around"))
    assert near["text"][evidence["start"] - near["start"] : evidence["end"] - near["start"]] == "30 June 2031"
    assert (near["has_more"], around["has_more"]) == (True, False)
    assert "roof" in around["text"]
    assert "roof" not in near["text"]


@pytest.mark.parametrize(
    ("call", "cause"), [("wrong", "ISO date"), ("misspelt", "'were'"), ("file", "no document has the id")]
)
def test_an_error_gives_the_agent_its_cause(replies, call, cause):
    assert replies[call].is_error
    assert cause in replies[call].content[0].text


def test_a_client_that_goes_away_leaves_no_traceback(tmp_path):
    quoth.Collection(tmp_path).close()
    command = [sys.executable, "-m", "quoth", "mcp", "--index", tmp_path]
    with subprocess.Popen(command, **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)) as server:
        server.stdout.close()
        assert server.communicate(b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n' * 50, timeout=60)[1] == b""


def test_a_path_in_where_is_not_resolved(replies):
    assert replies["relative"].structured_content["reason"] == "no_passage"
