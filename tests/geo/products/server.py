"""A server of byte ranges on loopback. It is a process of its own, as GDAL may fetch while it holds Python's lock.

It writes each reply's size to `served` in its folder. While `failures` there holds a number above 0, a request for
anything but a file's start takes one off and fails.
"""

import re
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

FOLDER = Path(sys.argv[1])


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name, _, query = self.path[1:].partition("?")
        file, failures = FOLDER / name, FOLDER / "failures"
        asked = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        if not file.is_file() or "expired" in query:
            return self.send_error(403 if file.is_file() else 404)
        if asked and int(asked[1]) and failures.is_file() and (left := int(failures.read_text())):
            failures.write_text(str(left - 1))
            return self.send_error(503)
        size = file.stat().st_size
        start, stop = (int(asked[1]), min(int(asked[2]) + 1, size)) if asked else (0, size)
        self.send_response(206 if asked else 200)
        self.send_header("Content-Length", str(stop - start))
        self.send_header("Content-Range", f"bytes {start}-{stop - 1}/{size}")
        self.send_header("Accept-Ranges", "bytes")
        self.end_headers()
        with file.open("rb") as stream, (FOLDER / "served").open("a") as served:
            print((stop - start) * (self.command == "GET"), file=served, flush=True)
            stream.seek(start)
            return self.wfile.write(stream.read(stop - start) if self.command == "GET" else b"")

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


with HTTPServer(("127.0.0.1", 0), Handler) as server:
    print(server.server_port, flush=True)
    server.serve_forever()
