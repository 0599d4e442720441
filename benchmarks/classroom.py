"""A class of 100 on one server, over loopback. Visitors speak Streamlit's protocol, without a browser."""

import asyncio
import json
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AsyncExitStack
from urllib.parse import urlencode

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.driver import STOCK, Server, serve, streamlit_run
from benchmarks.report import Row, against, print_table
from data.bundled import LINE_SETS
from pages import COURSE

CLASS, PATIENCE = 100, 120


class Visitor:
    def __init__(self, server: Server) -> None:
        self.server, self.received = server, 0
        self.header: dict = {}

    async def open(self, connections: AsyncExitStack, page: str, query: Mapping[str, str]) -> None:
        address = f"ws://127.0.0.1:{self.server.port}/_stcore/stream"
        opening = connect(
            address, subprotocols=["streamlit"], max_size=None, open_timeout=PATIENCE, proxy=None
        )
        socket = await connections.enter_async_context(opening)
        rerun = BackMsg(rerun_script={"page_name": page, "query_string": urlencode(query)})
        await socket.send(rerun.SerializeToString())
        async for content in socket:
            self.received += len(content)
            message = ForwardMsg.FromString(content)
            element = message.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(f"/{page} failed")
            if packet := element.bidi_component.bytes:
                self.header = json.loads(packet[4 : 4 + int.from_bytes(packet[:4], "little")])
            if message.HasField("script_finished"):
                return

    async def change(self, query: Mapping[str, str], *, draft: bool = False) -> None:
        body = json.dumps(
            {"page": self.header["page"], "query": query, "draft": draft, "have": self.header["uses"]}
        )
        reader, writer = await asyncio.open_connection("127.0.0.1", self.server.port)
        head = f"Host: 127.0.0.1\r\nSlopewalk-Desk: {self.header['desk']}\r\nContent-Length: {len(body)}"
        writer.write(f"POST /stage HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
        response = await reader.read()
        writer.close()
        if not response.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(response[:80])


def arrive(
    server: Server,
    page: str,
    query: Callable[[int], Mapping[str, str]],
    size: int = CLASS,
    *,
    changing: bool = False,
) -> tuple[float, int]:
    """Seconds until everyone is served (or, with `changing`, has made their changes), and bytes each."""

    async def explore(visitor: Visitor, seat: int) -> None:
        chosen = {"data": list(LINE_SETS)[seat % len(LINE_SETS)]}
        await visitor.change(chosen)
        for move, draft in enumerate([True] * 4 + [False]):
            await visitor.change(chosen | {"w0": str(seat / 100), "b0": str(move)}, draft=draft)

    async def everyone() -> tuple[float, int]:
        visitors = [Visitor(server) for _ in range(size)]
        async with asyncio.timeout(PATIENCE), AsyncExitStack() as connections:
            start = time.perf_counter()
            await asyncio.gather(
                *(visitor.open(connections, page, query(seat)) for seat, visitor in enumerate(visitors))
            )
            if changing:
                start = time.perf_counter()
                await asyncio.gather(*(explore(visitor, seat) for seat, visitor in enumerate(visitors)))
            return time.perf_counter() - start, visitors[0].received

    return asyncio.run(everyone())


def megabytes(server: Server) -> float:
    return psutil.Process(server.pid).memory_info().rss / 2**20


def measure() -> Iterator[Row]:
    with serve(streamlit_run(STOCK)) as stock:
        arrive(stock, "", lambda seat: {}, size=1)
        stock_time, stock_bytes = sorted(arrive(stock, "", lambda seat: {}) for _ in range(3))[1]
        stock_memory = megabytes(stock)
    with serve() as app:
        _, size = arrive(app, "", lambda seat: {}, size=1)
        yield against("Websocket traffic of a first view", size / 1000, stock_bytes / 1000, "KB")
        for lesson in COURSE:
            same, _ = sorted(arrive(app, lesson.path, lambda seat: {}) for _ in range(3))[1]
            yield against(f"100 open `/{lesson.path}`", same, stock_time, "s")
            different, _ = arrive(
                app, lesson.path, lambda seat: {"alpha": f"0.1{seat:02}1", "seed": str(seat)}
            )
            yield against(f"100 open `/{lesson.path}`, each by another link", different, stock_time, "s")
        changes, _ = arrive(app, "", lambda seat: {}, changing=True)
        yield against(
            "100 change the data and drag the start: per round of requests", changes / 6, stock_time, "s"
        )
        yield against("Server memory after all of the above", megabytes(app), stock_memory, "MB")
        for visits in range(CLASS, 10 * CLASS + 1, CLASS):
            arrive(app, "", lambda seat, first=visits: {"w0": str(first + seat)})
            if visits in (200, 600, 1000):
                yield against(
                    f"Server memory after {visits:,} more visits", megabytes(app), stock_memory, "MB"
                )


if __name__ == "__main__":
    print_table(measure())
