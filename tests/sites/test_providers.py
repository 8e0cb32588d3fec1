"""Checks each provider's request against its maker's published types, and answers with replies built from them."""

import json
from collections.abc import Iterable

import anthropic.types as claude
import jsonschema
import ollama
import pytest
from anthropic.types.message_create_params import MessageCreateParamsNonStreaming
from driver import run, serving
from google.genai import types as gemini
from ollama._types import ChatRequest
from openai.types import chat
from openai.types import responses as openai
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
from openai.types.responses.response_create_params import ResponseCreateParamsNonStreaming
from pydantic import TypeAdapter

PAGE = b"<!doctype html><p>Registered email: <b>meher.d@example.org</b>"
PROPOSAL = {
    "actions": [{"type": "done", "answer": "It is EMAIL_1"}],
    "rationale": "It is on the page",
    "confidence": 0.9,
    "notes": None,
    "requiresConfirmation": None,
}


def ask(model, prefix, reply, card=""):
    """Returns the one request that the provider got. `card` answers the question of what the model can do."""
    requests = []

    def provider(path, _headers, body):
        if path.endswith(("/show", "/models")):
            return 200, [], card.encode()
        requests.append(json.loads(body))
        return 200, [("Content-Type", "application/json")], reply.encode()

    with serving(lambda *_: (200, [("Content-Type", "text/html")], PAGE)) as site, serving(provider) as base:
        outcome = run(
            site, "What is my email?", "--model", model, env={f"{prefix}_API_KEY": "k", f"{prefix}_BASE_URL": base}
        )
    assert outcome.result.get("answer") == "It is meher.d@example.org", outcome.events
    assert outcome.requests == requests, "the receipt is what was sent"
    outcome.assert_never_sent("meher.d")
    return requests[0]


def check_types(kind, request):
    """Validation drops the keys that the types do not know, so only a request without any comes back equal."""

    def plain(value):
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        return value if isinstance(value, str) or not isinstance(value, Iterable) else list(map(plain, value))

    adapter = TypeAdapter(kind)
    assert plain(adapter.validate_python(request)) == request


def check_schema(schema, kind="type"):
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    assert validator.is_valid({**PROPOSAL, "actions": [{kind: "back"}, {kind: "done", "answer": "Yes"}]})
    assert not validator.is_valid({**PROPOSAL, "actions": [{kind: "evaluate"}]})
    assert not validator.is_valid({**PROPOSAL, "actions": [{kind: "click"}]})


@pytest.mark.parametrize("model", ["chatgpt", "chatgpt:gpt-6-luna"])
def test_openai(model):
    text = openai.ResponseOutputText(type="output_text", text=json.dumps(PROPOSAL), annotations=[])
    output = [
        openai.ResponseReasoningItem(type="reasoning", id="r", summary=[]),
        openai.ResponseOutputMessage(type="message", id="m", role="assistant", status="completed", content=[text]),
    ]
    fixed = {"id": "1", "object": "response", "created_at": 0, "model": "any", "tool_choice": "none", "tools": []}
    reply = openai.Response(**fixed, status="completed", output=output, parallel_tool_calls=False)
    request = ask(model, "OPENAI", reply.model_dump_json())
    check_types(ResponseCreateParamsNonStreaming, request)
    assert request["store"] is False
    assert [part["type"] for part in request["input"][-1]["content"]] == ["input_text", "input_image"]
    check_schema(request["text"]["format"]["schema"])


def test_gemini():
    parts = [gemini.Part(text="Let me see {", thought=True), gemini.Part(text=json.dumps(PROPOSAL))]
    candidate = gemini.Candidate(content=gemini.Content(role="model", parts=parts), finish_reason="STOP")
    reply = gemini.GenerateContentResponse(candidates=[candidate])
    request = ask("gemini", "GEMINI", reply.model_dump_json(by_alias=True, exclude_none=True))
    assert set(request) == {"store", "systemInstruction", "contents", "generationConfig"}
    assert request["store"] is False
    gemini.Content.model_validate(request["systemInstruction"])
    [content] = map(gemini.Content.model_validate_json, map(json.dumps, request["contents"]))
    assert content.parts[1].inline_data.data.startswith(b"\x89PNG")
    check_schema(gemini.GenerationConfig.model_validate(request["generationConfig"]).response_json_schema)


def test_anthropic():
    content = [claude.TextBlock(type="text", text=json.dumps(PROPOSAL))]
    fixed = {"id": "1", "type": "message", "role": "assistant", "model": "any", "stop_reason": "end_turn"}
    reply = claude.Message(**fixed, content=content, usage=claude.Usage(input_tokens=9, output_tokens=1))
    request = ask("claude", "ANTHROPIC", reply.model_dump_json())
    check_types(MessageCreateParamsNonStreaming, request)
    assert [block["type"] for block in request["messages"][0]["content"]] == ["image", "text"]
    check_schema(request["output_config"]["format"]["schema"])


def test_ollama():
    message = ollama.Message(role="assistant", content=json.dumps(PROPOSAL))
    reply = ollama.ChatResponse(message=message, done=True, done_reason="stop")
    card = ollama.ShowResponse(capabilities=["completion", "vision"], model_info={})
    request = ask("ollama", "OLLAMA", reply.model_dump_json(), card.model_dump_json())
    # These two are in the server's own types, and not yet in the client's.
    assert set(request) - set(ChatRequest.model_fields) == {"truncate", "shift"}
    assert set(request["options"]) <= set(ollama.Options.model_fields)
    user = request["messages"][1]
    user["images"] = [ollama.Image(value=picture) for picture in user["images"]]
    check_schema(ChatRequest.model_validate(request).format, kind="action")


def test_a_compatible_address():
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": json.dumps(PROPOSAL)}}
    reply = chat.ChatCompletion(id="1", object="chat.completion", created=0, model="any", choices=[choice])
    request = ask("compatible:qwen3-vl", "COMPATIBLE", reply.model_dump_json(), '{"data": []}')
    check_types(CompletionCreateParamsNonStreaming, request)
    assert [part["type"] for part in request["messages"][1]["content"]] == ["text", "image_url"]
    check_schema(request["response_format"]["json_schema"]["schema"])
