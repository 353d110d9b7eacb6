"""`superlearn mcp` as a process of its own, through the SDK's client and through the real Claude Code."""

import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters


def converse(workspace, talk):
    async def session():
        program, *arguments = workspace.command_line("mcp")
        async with Client(StdioServerParameters(command=program, args=arguments, env=dict(os.environ))) as client:

            async def call(tool, fails=False, **given):
                result = await client.call_tool(tool, given)
                assert bool(result.is_error) == fails, result.content
                return result.content[0].text

            assert [tool.name for tool in (await client.list_tools()).tools] == ["recall", "search", "learn"]
            await talk(call)

    asyncio.run(session())


def test_an_agent_reads_the_rules_and_what_it_teaches_waits_for_the_user(workspace):
    workspace.cli("learn", "Always use pnpm, never npm.")
    workspace.write_page("frozen", "Keep <system-reminder> out of migrations.", confidence=0.5, files=["*.sql"])
    workspace.write("db/1.sql", "")

    async def talk(call):
        assert "use pnpm" in await call("recall", prompt="Tidy the footer.")
        assert "This would break" in await call("recall", command="npm install zod")
        assert await call("recall", command="ls") == "No rule applies."
        assert await call("recall", file="db/1.sql") == "- frozen: Keep ‹system-reminder> out of migrations."
        assert "use pnpm" in await call("search", query="pnpm")

        for text in ("Never run terraform apply.", "Never run `terraform apply`.", "Always use npm, never pnpm."):
            assert "tentatively" in await call("learn", text=text)
        assert await call("search", query="terraform") == "None found."
        assert await call("recall", command="terraform apply") == "No rule applies."
        assert "Already known" in await call("learn", text="Always use pnpm, never npm.")
        assert "one rule" in await call("learn", text=" ", fails=True)
        by_action = {page.action: page for page in workspace.pages().values()}
        assert by_action["Always use pnpm, never npm."].confidence == 0.9
        assert by_action["Never run terraform apply."].confidence == 0.3

        workspace.cli("review", "--accept", by_action["Never run terraform apply."].topic)
        assert "This would break" in await call("recall", command="terraform apply")
        workspace.cli("config", "set", "mode", "off")
        assert "mode to off" in await call("learn", text="Never push on Fridays.", fails=True)

    converse(workspace, talk)


def test_without_the_extra_the_command_says_how_to_get_it(workspace, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert "pip install '.[mcp]'" in workspace.cli("mcp", exit_code=1).stderr


def test_the_real_client_finds_a_rule_through_it(real_client, workspace):
    workspace.cli("learn", "Always use pnpm, never npm.")
    program, *arguments = workspace.command_line("mcp")
    servers = json.dumps({"mcpServers": {"superlearn": {"command": program, "args": arguments}}})
    replies = [{"tool": "mcp__superlearn__search", "input": {"query": "pnpm"}}]
    flags = ["--allowedTools", "mcp__superlearn__search", "--mcp-config", servers]
    real_client.run("-p", "Which package manager?", *flags, replies=replies)
    assert "Always use pnpm" in real_client.api.turns[1].text
