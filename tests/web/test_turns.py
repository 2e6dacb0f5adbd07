"""Heavy jobs take turns, and whatever waits holds no thread. The server's ASGI app runs here, without a socket."""

import asyncio
import json
import threading
from collections import Counter
from contextlib import asynccontextmanager, suppress

import httpx
import pytest
import uvicorn

from companion.editions.server import asgi, connections, turns
from companion.editions.server.asgi import WORKER_THREADS, App
from companion.web.routes import records
from tests.support.device import text_of
from tests.support.league_tour import record_of

RECORD = json.dumps(record_of(["Aki", "Ben"], ["Ben"])).encode()


def client(app, phone, address="192.0.2.1", lang="en"):
    transport, headers = httpx.ASGITransport(app, client=(address, 1)), {"Accept-Language": lang}
    http = phone.http
    return httpx.AsyncClient(transport=transport, base_url=http.base_url, cookies=http.cookies, headers=headers)


async def start_set(app, host):
    fields = {"token": host.token, "version": "1.0", "moves": '[{"do": "start_set"}]'}
    return await asyncio.wait_for(client(app, host).post(host.path("log"), data=fields), 20)


def test_imports_run_one_at_a_time_beside_play_and_too_many_are_told_to_try_again(own_app, device, monkeypatch):
    host, app = device(at=own_app).start_game(["Aki", "Ben"]), App(own_app.app)
    begun, go_on, read = [], threading.Event(), records.Record

    def slowly(data):
        begun.append(data)
        go_on.wait(30)
        return read(data)

    monkeypatch.setattr(records, "Record", slowly)

    def send(address, lang="en"):
        sender = client(app, host, address, lang)
        return asyncio.create_task(sender.post("/import", data={"token": host.token}, files={"record": RECORD}))

    async def crowd():
        jobs = [send("192.0.2.1") for _ in range(turns.HEAVY_JOBS_FROM_AN_ADDRESS)]
        refused = await send("192.0.2.1", "ja")
        assert refused.status_code == 429 and "混み合っています" in text_of(refused.text)
        jobs += [send(f"192.0.2.{n + 2}") for n in range(WORKER_THREADS)]
        assert (await jobs[-1]).status_code == 429
        assert "Try again in a minute" in (await client(app, host).get(host.path("results.csv"))).text
        assert (await start_set(app, host)).status_code == 200 and len(begun) <= 1
        go_on.set()
        assert Counter(answer.status_code for answer in await asyncio.gather(*jobs))[303] == turns.HEAVY_JOBS
        assert (await client(app, host).get(host.path("results.csv"))).status_code == 200

    asyncio.run(crowd())
    assert own_app.store.table_count() == 1 + turns.HEAVY_JOBS
    assert not app._turns._queues


def test_requests_for_a_table_that_is_at_work_leave_threads_for_the_others(own_app, device):
    slow, host = (device(at=own_app).start_game(["Aki", "Ben"]) for _ in range(2))
    app, table = App(own_app.app), own_app.app.extensions["site"].tables.table(slow.base.rpartition("/")[2])

    async def crowd():
        with table.lock:
            pages = [asyncio.create_task(client(app, slow).get(slow.path(""))) for _ in range(WORKER_THREADS + 1)]
            assert (await start_set(app, host)).status_code == 200
        assert {page.status_code for page in await asyncio.gather(*pages)} == {200}

    asyncio.run(crowd())


@asynccontextmanager
async def connection_to(app):
    """Through uvicorn, on loopback."""
    config = uvicorn.Config(app, port=0, http=connections.Connection, lifespan="off", log_config=None)
    config.timeout_keep_alive = 0.05
    server = uvicorn.Server(config)
    serving = asyncio.create_task(server.serve())
    while not server.started:
        await asyncio.sleep(0.01)
    reader, writer = await asyncio.open_connection(*server.servers[0].sockets[0].getsockname())
    try:
        async with asyncio.timeout(20):
            yield reader, writer
    finally:
        writer.close()
        server.should_exit = True
        await serving


HEAD = b" HTTP/1.1\r\nHost: 127.0.0.1\r\n"
NO_BODY = HEAD + b"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 99\r\n\r\na="


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        (b"", b""),
        (b"GET /" + HEAD, b""),
        (b"GET /healthz" + HEAD + b"\r\n", b"HTTP/1.1 200"),
        (b"GET /" + NO_BODY, b"HTTP/1.1 200"),
        (b"POST /tables" + NO_BODY, b"HTTP/1.1 403"),
    ],
)
def test_a_request_that_never_ends_is_cut_off(server, monkeypatch, sent, answer):
    monkeypatch.setattr(connections, "FIRST_REQUEST_SECONDS", 0.3)
    monkeypatch.setattr(asgi, "BODY_SECONDS", 0.05)

    async def trickle():
        async with connection_to(App(server.app)) as (reader, writer):
            writer.write(sent)
            assert await reader.readexactly(len(answer)) == answer
            writer.write(b"a" if sent else b"")
            with suppress(ConnectionResetError):
                await reader.read()

    asyncio.run(trickle())


def test_a_phone_that_stops_reading_is_cut_off(monkeypatch):
    monkeypatch.setattr(connections, "STALLED_SECONDS", 0.05)
    size = 30_000_000

    async def stall():
        gone = asyncio.Event()

        async def large_answer(scope, receive, send):
            with scope["state"][connections.CONNECTION].answering():
                await send({"type": "http.response.start", "status": 200})
                await send({"type": "http.response.body", "body": bytes(size), "more_body": True})
                await send({"type": "http.response.body"})
            gone.set()

        async with connection_to(large_answer) as (reader, writer):
            writer.write(b"GET /" + HEAD + b"\r\n")
            await gone.wait()
            with suppress(ConnectionResetError):
                assert len(await reader.read()) < size

    asyncio.run(stall())
