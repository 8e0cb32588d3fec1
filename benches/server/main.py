"""What the operator server adds to a provider that takes a second. docs/server.md has the method."""

import asyncio
import base64
import json
import random
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

import aiohttp
from aiohttp import web
from driver import free_port, operator

CLIENTS, ROUNDS = 200, 15
PICTURE_BYTES = 230_000
MOST_ADDED_MS, MOST_MIB = 20, 300
CONTEXT = Path(__file__).resolve().parents[2] / "fixtures/demo-form/sanitized-context.json"


def request() -> bytes:
    picture = "data:image/png;base64," + base64.b64encode(random.Random(1).randbytes(PICTURE_BYTES)).decode()
    context = json.loads(CONTEXT.read_bytes())
    fixed = {"version": 1, "redacted": True, "goal": "Fill in the application"}
    return json.dumps({**fixed, "sanitizedContext": context, "screenshot": picture}).encode()


async def provide(asked: web.Request) -> web.Response:
    await asked.read()
    await asyncio.sleep(1)
    content = [{"type": "output_text", "text": '{"action": {"type": "wait"}}'}]
    return web.json_response({"status": "completed", "output": [{"type": "message", "content": content}]})


async def load(url: str, body: bytes) -> list[float]:
    """The milliseconds of each request that was answered. All clients begin at the same moment."""
    times = []

    async def client(session: aiohttp.ClientSession) -> None:
        for _ in range(ROUNDS):
            began = time.monotonic()
            async with session.post(url, data=body) as reply:
                if reply.status == 200 and b"wait" in await reply.read():
                    times.append(1000 * (time.monotonic() - began))

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        await asyncio.gather(*(client(session) for _ in range(CLIENTS)), return_exceptions=True)
    return times


def describe(name: str, times: list[float]) -> str:
    median, slow = statistics.median(times), statistics.quantiles(times, n=100)[98]
    return (
        f"{name:8} {len(times)} of {CLIENTS * ROUNDS} answered, median {median:.1f} ms, 99th percentile {slow:.0f} ms"
    )


async def main() -> bool:
    provider, port = web.Application(), free_port()
    provider.router.add_post("/v1/responses", provide)
    runner = web.AppRunner(provider)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port, backlog=2 * CLIENTS).start()
    base, body = f"http://127.0.0.1:{port}", request()

    direct = await load(f"{base}/v1/responses", body)
    with (
        tempfile.TemporaryDirectory() as folder,
        operator(Path(folder), OPENAI_API_KEY="k", OPENAI_BASE_URL=base) as (address, server),
    ):
        served = await load(f"{address}/plan", body)
        [peak] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())
    await runner.cleanup()

    added, mib = statistics.median(served) - statistics.median(direct), int(peak) / 1024
    print(f"{CLIENTS} clients, {len(body) // 1000} kB a request")
    print(describe("Direct", direct), describe("Server", served), sep="\n")
    print(f"The server adds {added:.1f} ms at the median, and its memory peaks at {mib:.0f} MiB.")
    return len(served) == CLIENTS * ROUNDS and added <= MOST_ADDED_MS and mib < MOST_MIB


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main()) else 1)
