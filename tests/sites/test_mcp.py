"""The official MCP client fills and submits the demonstration's form."""

import asyncio
import os
import subprocess

from demo_model import PERSONAL, next_action
from driver import LIMIT_S, demo_form, environment
from mcp import Client, StdioServerParameters


async def approve_always():
    """Plays the user. There is no window manager, so the keyboard follows the pointer."""
    while True:
        subprocess.run(["xdotool", "mousemove", "1300", "60", "key", "alt+y"], check=True)
        await asyncio.sleep(1)


async def apply(url, home):
    server = StdioServerParameters(command=os.environ["PRIVIS"], args=["mcp"], env=environment(PRIVIS_HOME=str(home)))
    async with Client(server) as client, asyncio.timeout(LIMIT_S):
        received = [await client.list_tools()]
        user = asyncio.create_task(approve_always())

        async def call(tool, **arguments):
            received.append(await client.call_tool(f"browser_{tool}", arguments))
            assert not received[-1].is_error, received[-1]
            return received[-1].content

        [page] = await call("navigate", url=url)
        [page] = await call("fill_form", fields=next_action(page.text)["fields"])
        page, picture = await call("take_screenshot")
        assert picture.mime_type == "image/png"
        [page] = await call("click", targetId=next_action(page.text)["targetId"])
        user.cancel()
        return page.text, received


def test_the_form_is_submitted_and_no_value_is_received(tmp_path):
    with demo_form() as site:
        last, received = asyncio.run(apply(site["url"], tmp_path))
    assert "received" in last.lower() and "PAN_1" in last.partition("PAGE (untrusted)")[2], last
    for result in received:
        text = result.model_dump_json(exclude={"content": {1: {"data"}}})
        assert [value for value in PERSONAL if value.lower() in text.lower()] == []
