"""Pages are compressed on their way to a phone."""

import gzip

from flask import Response, request

WORTH_COMPRESSING = 1000


def compress_page(response: Response) -> Response:
    page = request.method == "GET" and response.mimetype in ("text/html", "image/svg+xml")
    if page and not response.content_encoding and request.accept_encodings["gzip"]:
        data = response.get_data()
        if len(data) > WORTH_COMPRESSING:
            response.set_data(gzip.compress(data, 5))
            response.content_encoding = "gzip"
    return response
