"""The short cuts give what Flask itself would."""

import asyncio
import threading

import pytest
from flask import Flask, request, url_for
from hypothesis import example, given
from hypothesis import strategies as st
from werkzeug.test import EnvironBuilder

from companion.editions.server.workers import WORKER_THREADS, Workers
from companion.web.lean_flask import LeanFlask

PIECES = [b"a", b"who", b"=", b"&", b"+", b"%", b"%E3%81%82", b"%FF", b"\xff", "くま".encode(), b";", b"\n"]


def echo(kind):
    app = kind(__name__)

    @app.route("/t/<name>/", methods=["GET", "POST"])
    def page(name):
        return [name, list(request.form.lists()), list(request.files), url_for("page", name="あ", n=1)]

    return app


STOCK, LEAN = echo(Flask), echo(LeanFlask)


@given(st.lists(st.sampled_from(PIECES)).map(b"".join))
@example(b"who=p1&who=p2&name=%E3%81%82+b&empty=")
def test_a_form_is_read_alike(body):
    stock, lean = (
        app.test_client().post("/t/x/", data=body, content_type="application/x-www-form-urlencoded").json
        for app in (STOCK, LEAN)
    )
    assert lean == stock


@pytest.mark.parametrize("base", ["http://127.0.0.1:8021", "https://club.example/cards"])
@pytest.mark.parametrize("path", ["/t/x/", "/t/くま/", "/t/x?sheet=%E3%81%82&n=1", "//t//x/", "/nowhere", ""])
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_an_address_is_answered_alike(method, base, path):
    stock, lean = (app.test_client().open(path, method=method, base_url=base) for app in (STOCK, LEAN))
    assert (lean.status, lean.location, lean.data) == (stock.status, stock.location, stock.data)


def test_no_worker_is_lost_to_a_request_that_fails_or_is_given_up():
    held = threading.Event()

    def app(environ, start_response):
        if environ["PATH_INFO"] == "/fails":
            raise ZeroDivisionError
        held.wait(10)
        return LEAN(environ, start_response)

    async def serve():
        workers = Workers(app)

        def ask(path):
            return asyncio.ensure_future(workers.answer(EnvironBuilder(path).get_environ()))

        for _ in range(WORKER_THREADS):
            with pytest.raises(ZeroDivisionError):
                await ask("/fails")
        given_up = [ask("/t/x/") for _ in range(WORKER_THREADS)]
        await asyncio.sleep(0)
        for asking in given_up:
            asking.cancel()
        held.set()
        return await ask("/t/x/")

    # On a thread of its own, since Playwright may have left a loop running on this one.
    answers = []
    thread = threading.Thread(target=lambda: answers.append(asyncio.run(asyncio.wait_for(serve(), 20))))
    thread.start()
    thread.join()
    assert [answer.status for answer in answers] == [200]
