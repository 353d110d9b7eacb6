"""A scripted stand-in for the Anthropic Messages API and for an OpenAI-compatible server, on loopback.

Each request takes the first unused reply that fits it, and "ok" when none does:

    {"text": "done"}                               a text answer
    {"tool": "Bash", "input": {"command": "ls"}}   a tool call, which may also carry "text"
    {"status": 429}                                an HTTP error, whose fields "error" may give

A reply may have "when" (fits only a request whose messages hold this text), "repeat" (is never used up), "delay" in
seconds and "usage", and in a chat "finish_reason" and "refusal".
Without "when" it passes over the client's side requests, such as titles, which offer no tools. A function of the
request in its place answers them all.
"""

import contextlib
import json
import threading
import time
import uuid
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MESSAGES = "/v1/messages"
CHAT = "/v1/chat/completions"
ERROR_TYPES = {400: "invalid_request_error", 401: "authentication_error", 429: "rate_limit_error"}


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        """All that the model would read, apart from its tools."""
        return json.dumps([self.body.get("system"), self.body.get("messages")], ensure_ascii=False)

    @property
    def tools(self):
        return [tool["name"] for tool in self.body.get("tools", [])]


def message(reply, model):
    content = [{"type": "text", "text": reply["text"]}] if "text" in reply else []
    if "tool" in reply:
        call = {"id": f"toolu_{uuid.uuid4().hex[:24]}", "name": reply["tool"], "input": reply.get("input", {})}
        content.append({"type": "tool_use", **call})
    return {
        "id": f"msg_{uuid.uuid4().hex[:24]}",
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": content,
        "stop_reason": "tool_use" if "tool" in reply else "end_turn",
        "usage": {"input_tokens": 100, "output_tokens": 20, **reply.get("usage", {})},
    }


def stream_events(whole):
    yield {"type": "message_start", "message": {**whole, "content": [], "stop_reason": None}}
    for index, block in enumerate(whole["content"]):
        if block["type"] == "text":
            empty, delta = {**block, "text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            empty = {**block, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        yield {"type": "content_block_start", "index": index, "content_block": empty}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    yield {"type": "message_delta", "usage": whole["usage"], "delta": {"stop_reason": whole["stop_reason"]}}
    yield {"type": "message_stop"}


def chat_completion(reply, model):
    said = {"role": "assistant", "content": reply["text"], "refusal": reply.get("refusal")}
    choice = {"index": 0, "finish_reason": reply.get("finish_reason", "stop"), "message": said}
    usage = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120, **reply.get("usage", {})}
    return {"id": "1", "object": "chat.completion", "created": 0, "model": model, "choices": [choice], "usage": usage}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.path.partition("?")[0], headers, body)
        if request.path not in (MESSAGES, CHAT):
            return self.refuse(404)
        reply = self.server.reply_to(request)
        time.sleep(reply.get("delay", 0))
        if "status" in reply:
            return self.refuse(reply["status"], **reply.get("error", {}))
        whole = (chat_completion if request.path == CHAT else message)(reply, body.get("model", "mock"))
        if not body.get("stream"):
            return self.send(200, json.dumps(whole))
        events = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in stream_events(whole))
        return self.send(200, events, "text/event-stream")

    def do_GET(self):
        self.refuse(404)

    def refuse(self, status, **fields):
        error = {"type": ERROR_TYPES.get(status, "api_error"), "message": f"mock {status}", **fields}
        self.send(status, json.dumps({"type": "error", "error": error}))

    def send(self, status, text, content_type="application/json"):
        with contextlib.suppress(ConnectionError):  # the client gave up
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            self.send_header("Content-Length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


class MockAPI(ThreadingHTTPServer):
    """Serves inside `with`. Set `replies` before a run, and read `requests` after it."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.replies = []
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def turns(self):
        """The requests of an agent at work, without the client's side requests."""
        return [request for request in self.requests if request.tools]

    def reply_to(self, request):
        conversation = json.dumps(request.body.get("messages", []), ensure_ascii=False)
        with self.lock:
            self.requests.append(request)
            for index, reply in enumerate(self.replies):
                if callable(reply):
                    return reply(request)
                if reply["when"] in conversation if "when" in reply else request.tools or request.path == CHAT:
                    return reply if reply.get("repeat") else self.replies.pop(index)
        return {"text": "ok"}
