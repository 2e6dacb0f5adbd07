"""The least that a move could cost: a bare Flask route, one durable row, and 3 KB pushed to each listener.

Run as `python -m tests.benchmark.baseline PORT DATABASE`, under stock uvicorn and a2wsgi.
"""

import asyncio
import sqlite3
import sys

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask, request

flask = Flask(__name__)
fragment = flask.jinja_env.from_string(
    '<div data-version="{{ version }}">{% for n in range(12) %}<p id="p{{ n }}">{{ text }}</p>{% endfor %}</div>'
)
wsgi = WSGIMiddleware(flask)
queues = []


@flask.post("/log")
def log():
    with db:
        row = db.execute("INSERT INTO log (moves) VALUES (?)", (request.form["moves"],)).lastrowid
    event = f"data: {fragment.render(version=f'1.{row}', text='x' * 235)}\n\n".encode()
    loop.call_soon_threadsafe(lambda: [queue.put_nowait(event) for queue in queues])
    return "", 200


async def app(scope, receive, send):
    global loop
    loop = asyncio.get_running_loop()
    if scope["path"] != "/live":
        await wsgi(scope, receive, send)
        return
    queues.append(queue := asyncio.Queue())
    queue.put_nowait(b'data: <div data-version="1.0"></div>\n\n')
    await send({"type": "http.response.start", "status": 200, "headers": [(b"content-type", b"text/event-stream")]})
    while True:
        await send({"type": "http.response.body", "body": await queue.get(), "more_body": True})


if __name__ == "__main__":
    db = sqlite3.connect(sys.argv[2], check_same_thread=False)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (moves TEXT)")
    uvicorn.run(
        app, host="127.0.0.1", port=int(sys.argv[1]), lifespan="off", log_level="warning", timeout_keep_alive=120
    )
