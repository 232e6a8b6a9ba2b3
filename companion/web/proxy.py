"""Serving behind a proxy, at an address that the host names."""

from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask


def behind_proxy(app: Flask, public_url: str) -> WSGIApplication:
    """Every request is taken to have come to `public_url`, so no header has to be trusted."""
    public = urlsplit(public_url)
    app.config["SESSION_COOKIE_SECURE"] = public.scheme == "https"

    def proxied(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ |= {"wsgi.url_scheme": public.scheme, "HTTP_HOST": public.netloc}
        return app(environ, start_response)

    return proxied
