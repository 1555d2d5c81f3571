"""The page's server. It listens on loopback, and answers only the page that knows its token."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request
from waitress import create_server, wasyncore

from raftmap.analysis.accuracy.reference import CANNOT_TELL
from raftmap.errors import RaftmapError, first_line
from raftmap.files.paths import as_text
from raftmap.files.png import encode_png
from raftmap.geo.rasters import gdal_settings
from raftmap.review.sample import Sample
from raftmap.review.views import Date, span_px

_LOOPBACK = "127.0.0.1"
_SIDES_PX = range(8, 4097)
_THREADS = 8
"""More than a browser's connections, so that an answer never waits behind pictures."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@contextmanager
def serving(sample: Sample, dates: Sequence[Date], port: int, finish: Callable[[], None]) -> Iterator[str]:
    """Serve the page from other threads, and yield its address. The page calls `finish` when the user is done."""
    token = secrets.token_urlsafe(24)
    sockets: dict[int, Any] = {}
    logging.getLogger("waitress").setLevel(logging.ERROR)
    try:
        server = create_server(
            _application(sample, dates, token, finish), sockets, host=_LOOPBACK, port=port, threads=_THREADS,
            max_request_body_size=1 << 16,
        )  # fmt: skip
    except OSError as error:
        wasyncore.close_all(sockets)
        raise RaftmapError(
            f"Port {port} cannot be used ({first_line(error)}); choose another, or drop --port."
        ) from error
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield f"http://{_LOOPBACK}:{server.effective_port}/{token}/"
    finally:
        server.task_dispatcher.shutdown()
        # Sockets are closed on the thread that polls them.
        server.trigger.pull_trigger(lambda: wasyncore.close_all(sockets))
        thread.join()


def _application(sample: Sample, dates: Sequence[Date], token: str, finish: Callable[[], None]) -> Flask:
    app = Flask(__name__, static_folder="page", static_url_path=f"/{token}")
    # Another site can point its own name at this machine.
    app.config["TRUSTED_HOSTS"] = [_LOOPBACK, "localhost"]

    @app.before_request
    def admit() -> None:
        own = request.host_url.rstrip("/")
        if not secrets.compare_digest(request.path.split("/")[1].encode(), token.encode()):
            abort(403, "Open the whole address that `raftmap review` printed. It is new at every start.")
        if request.headers.get("Origin", own) != own:
            abort(403)

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(RaftmapError)
    def explain(error: RaftmapError) -> tuple[dict[str, str], int]:
        return {"error": str(error)}, 409

    @app.get(f"/{token}/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get(f"/{token}/sample")
    def state() -> dict[str, Any]:
        return {
            "file": as_text(Path(sample.layer.path).name), "classes": sample.classes, "cannotTell": CANNOT_TELL,
            "labels": sample.labels, "dates": [date.name for date in dates], "pixelMetres": dates[0].pixel_m,
        }  # fmt: skip

    @app.get(f"/{token}/picture/<int:point>/<int:date>/<int:side_px>")
    def picture(point: int, date: int, side_px: int) -> Response:
        if point >= len(sample.order) or date >= len(dates) or side_px not in _SIDES_PX:
            abort(404)
        span = span_px(dates[date], dates[0], side_px)
        with gdal_settings():
            pixels = dates[date].picture(sample.order[point], span, "contrast" in request.args)
        return Response(encode_png(pixels), mimetype="image/png")

    @app.post(f"/{token}/label/<int:point>")
    def label(point: int) -> dict[str, Any]:
        if not isinstance(body := request.get_json(), dict) or not isinstance(body.get("label"), str):
            abort(400)
        sample.answer(point, body["label"])
        return {}

    @app.post(f"/{token}/finish")
    def end() -> Response:
        response = Response("{}", mimetype="application/json")
        response.call_on_close(finish)
        return response

    return app
