"""A file to save, named after what users called its contents."""

import io
import re

from flask import Response, send_file


def download(data: bytes, title: str, ending: str, mimetype: str) -> Response:
    safe = " ".join(re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]', " ", title).split())
    name = f"{safe[:60].strip('. ') or 'Untitled'}{ending}"
    reply = send_file(io.BytesIO(data), mimetype, as_attachment=True, download_name=name)
    # The app's long cache life is for static files, and this changes with every action.
    reply.headers["Cache-Control"] = "private, no-cache"
    del reply.headers["Expires"]
    return reply
