"""A static host on the loopback address."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class Host(ThreadingHTTPServer):
    """A test may set `fault` to a function that deals with each request instead."""

    fault = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_port}/"

    def stop(self):
        self.shutdown()
        self.server_close()


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        del self.headers["If-Modified-Since"]  # A test may write a file twice in one second.
        (self.server.fault or SimpleHTTPRequestHandler.do_GET)(self)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    host = Host(("127.0.0.1", 0), partial(Handler, directory=folder))
    Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield host
    finally:
        host.stop()
