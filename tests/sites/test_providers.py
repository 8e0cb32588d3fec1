"""Checks each provider's request against its maker's published types, and answers with replies built from them."""

import json

import jsonschema
from driver import run, serving
from google.genai import types as gemini
from openai.types import responses as openai
from openai.types.responses.response_create_params import ResponseCreateParamsNonStreaming
from pydantic import TypeAdapter

PAGE = b"<!doctype html><p>Registered email: <b>meher.d@example.org</b>"
PROPOSAL = {
    "action": {"type": "done", "answer": "It is EMAIL_1"},
    "rationale": "It is on the page",
    "confidence": 0.9,
    "notes": None,
    "requiresConfirmation": None,
}


def ask(model, prefix, reply):
    """Returns the one request that the provider got."""
    requests = []

    def provider(_path, _headers, body):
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


def check_schema(schema):
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    assert validator.is_valid(PROPOSAL)
    assert not validator.is_valid({**PROPOSAL, "action": {"type": "evaluate"}})
    assert not validator.is_valid({**PROPOSAL, "action": {"type": "click"}})


def test_openai():
    text = openai.ResponseOutputText(type="output_text", text=json.dumps(PROPOSAL), annotations=[])
    output = [
        openai.ResponseReasoningItem(type="reasoning", id="r", summary=[]),
        openai.ResponseOutputMessage(type="message", id="m", role="assistant", status="completed", content=[text]),
    ]
    fixed = {"id": "1", "object": "response", "created_at": 0, "model": "any", "tool_choice": "none", "tools": []}
    reply = openai.Response(**fixed, status="completed", output=output, parallel_tool_calls=False)
    request = ask("chatgpt", "OPENAI", reply.model_dump_json())
    # Validation drops the keys that the types do not know, so only a request without any comes back equal.
    assert TypeAdapter(ResponseCreateParamsNonStreaming).validate_python(request) == request
    assert request["store"] is False
    assert [part["type"] for part in request["input"][0]["content"]] == ["input_text", "input_image"]
    check_schema(request["text"]["format"]["schema"])


def test_gemini():
    parts = [gemini.Part(text="Let me see {", thought=True), gemini.Part(text=json.dumps(PROPOSAL))]
    candidate = gemini.Candidate(content=gemini.Content(role="model", parts=parts), finish_reason="STOP")
    reply = gemini.GenerateContentResponse(candidates=[candidate])
    request = ask("gemini", "GEMINI", reply.model_dump_json(by_alias=True, exclude_none=True))
    assert set(request) == {"systemInstruction", "contents", "generationConfig"}
    gemini.Content.model_validate(request["systemInstruction"])
    [content] = map(gemini.Content.model_validate_json, map(json.dumps, request["contents"]))
    assert content.parts[1].inline_data.data.startswith(b"\x89PNG")
    check_schema(gemini.GenerationConfig.model_validate(request["generationConfig"]).response_json_schema)
