"""The operator server between a browser and a provider, and under a fuzzer."""

import contextlib
import json
import subprocess
import sys
from pathlib import Path

from demo_model import PERSONAL, next_action
from driver import demo_form, operator, run, serving

TOKEN = {"AGENT_AUTH_TOKEN": "token-for-tests"}


def run_demo(folder, on_request):
    """Returns the run, and what the provider read."""
    read = []

    def provider(_path, _headers, body):
        read.append(json.loads(body)["input"][0]["content"][0]["text"])
        on_request(len(read), server)
        content = [{"type": "output_text", "text": json.dumps({"action": next_action(read[-1])})}]
        return (
            200,
            [],
            json.dumps({"status": "completed", "output": [{"type": "message", "content": content}]}).encode(),
        )

    with contextlib.ExitStack() as stack:
        site, base = stack.enter_context(demo_form()), stack.enter_context(serving(provider))
        address, server = stack.enter_context(operator(folder, **TOKEN, OPENAI_API_KEY="k", OPENAI_BASE_URL=base))
        return run(site["url"], site["goal"], "--server", address, env=TOKEN), read


def test_the_demo_runs_through_it(tmp_path):
    outcome, read = run_demo(tmp_path, lambda *_: None)
    assert outcome.result.get("answer") == "Submitted for Ananya Kulkarni", outcome.events
    outcome.assert_never_sent(*PERSONAL)
    assert len(read) == 3
    assert [value for value in PERSONAL if value in "".join(read)] == []


def test_stopping_it_ends_the_task_cleanly(tmp_path):
    outcome, read = run_demo(tmp_path, lambda count, server: count == 2 and server.kill())
    outcome.assert_ended("failed")
    assert "cannot be reached" in outcome.result["reason"]
    assert (len(read), outcome.approvals) == (2, [])


def test_schemathesis_finds_no_server_error(tmp_path):
    checks = (
        "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance,ignored_auth"
    )
    with operator(tmp_path, **TOKEN, PRIVIS_MODEL="offline") as (address, _):
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{address}/openapi.json", "--checks", checks]
        options = [
            "--header",
            f"Authorization: Bearer {TOKEN['AGENT_AUTH_TOKEN']}",
            "--seed",
            "1",
            "--max-examples",
            "100",
        ]
        subprocess.run([*command, *options, "--suppress-health-check", "all"], cwd=tmp_path, check=True)
    log = (tmp_path / "operator.log").read_text()
    assert "route=/plan status=200" in log and "panicked" not in log
