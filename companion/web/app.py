"""The app factory."""

import hashlib
from collections.abc import MutableMapping, Sequence
from datetime import timedelta
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

from flask import Flask, request
from flask.templating import Environment
from flask_compress import Compress
from jinja2 import StrictUndefined

from companion import web
from companion.store.database import Store
from companion.values import FILE_LIMIT, counted, figure, listed
from companion.web import addresses, errors, forms, polling, security


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict, since every import of a macro walks Jinja's slower chain of them."""
        return {**self.globals, **(d or {})}


class Companion(Flask):
    jinja_environment = Templates

    def log_exception(self, exc_info: Any) -> None:
        """Name the route, since the path holds a token."""
        self.logger.error("Failed: %s %s", request.method, request.url_rule, exc_info=exc_info)


def create_app(store: Store, reachable_at: Sequence[str] = ()) -> Flask:
    root = Path(str(distribution("tabletop-companion").locate_file("companion")))
    # The path changes whenever a file does, so phones may keep the files for ever.
    static = f"/static/{_fingerprint(root / 'static')}"
    app = Companion(__name__, root_path=str(root), static_url_path=static)
    app.extensions["store"] = store
    app.config.update(
        REACHABLE_AT=reachable_at,
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365),
        # A file at the limit must fit, with the form that wraps it.
        MAX_CONTENT_LENGTH=FILE_LIMIT + 100_000,
        MAX_FORM_MEMORY_SIZE=FILE_LIMIT,
        # Browsers offer nothing better over plain http.
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_ALGORITHM_STREAMING="deflate",
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.filters.update(
        counted=counted, figure=figure, listed=listed, sentence=errors.sentence, zip=zip
    )
    app.jinja_env.globals.update(
        fresh_id=forms.fresh_id, outside_url=addresses.outside_url, qr_code=addresses.qr_code
    )
    Compress(app)
    errors.handle(app)
    for module in iter_modules(web.__path__):
        if blueprint := getattr(import_module(f"companion.web.{module.name}"), "blueprint", None):
            app.register_blueprint(blueprint)
    security.protect(app, store.folder)
    app.wsgi_app = polling.answering_polls(app.wsgi_app, store)  # type: ignore[assignment]
    return app


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted(folder.rglob("*.*")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:8]
