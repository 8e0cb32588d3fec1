"""A real Ollama and a real llama.cpp, with a model that is large enough for the protocol and too small for a task."""

import subprocess
import time
import urllib.error
import urllib.request

import pytest
from driver import TOOLS, environment, free_port, run, serving, started
from huggingface_hub import snapshot_download

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
OLLAMA, LLAMA_SERVER = TOOLS / "ollama/bin/ollama", TOOLS / "llama/bin/llama-server"
# Unless the schema limits it, as Ollama's does, so small a model names any low id.
PAGE = b"<!doctype html><p>Email: meher.d@example.org" + b"<p><a href=#help>Help</a>" * 12


@pytest.fixture(scope="module")
def ollama(tmp_path_factory):
    """Its address, and the GGUF file that it has made of the model."""
    folder, port = tmp_path_factory.mktemp("ollama"), free_port()
    snapshot_download(
        MODEL,
        local_dir=folder / "source",
        allow_patterns=["*.json", "*.txt", "model.safetensors"],
        ignore_patterns="*/*",
    )
    (folder / "Modelfile").write_text("FROM ./source\nPARAMETER num_thread 1\n")
    env = environment(HOME=str(folder), OLLAMA_HOST=f"127.0.0.1:{port}", OLLAMA_NO_CLOUD="1")
    with started([OLLAMA, "serve"], port, folder / "server.log", env=env) as server:
        subprocess.run([OLLAMA, "create", "small"], cwd=folder, env=env, check=True, capture_output=True)
        blobs = (folder / ".ollama/models/blobs").iterdir()
        yield f"127.0.0.1:{port}", next(blob for blob in blobs if blob.read_bytes()[:4] == b"GGUF")
        # Only then does it end the process that holds the model.
        server.terminate()
        server.wait()


def assert_gives_an_action(model, **settings):
    with serving(lambda *_: (200, [("Content-Type", "text/html")], PAGE)) as site:
        outcome = run(site, "Click Help", "--model", model, "--max-steps", "1", env=settings, limit_s=600)
    assert any(event["event"] == "step" and event["action"] for event in outcome.events), outcome.events
    assert any(event["event"] == "usage" and event["inputTokens"] > 1000 for event in outcome.events)
    assert "image" not in str(outcome.requests[0]["messages"][1])
    outcome.assert_never_sent("meher.d")


def test_ollama(ollama):
    assert_gives_an_action("ollama:small", OLLAMA_BASE_URL=ollama[0])


def test_llama_cpp(ollama, tmp_path):
    port = free_port()
    command = [
        LLAMA_SERVER,
        "--model",
        ollama[1],
        "--port",
        str(port),
        "--ctx-size",
        "8192",
        "--threads",
        "1",
        "--temp",
        "0",
    ]
    with started(command, port, tmp_path / "server.log") as server:
        while server.poll() is None:
            try:
                urllib.request.urlopen(f"http://127.0.0.1:{port}/health")
                break
            except urllib.error.HTTPError:
                time.sleep(0.2)
        assert_gives_an_action("compatible", COMPATIBLE_BASE_URL=f"http://127.0.0.1:{port}")
