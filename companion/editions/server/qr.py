"""QR codes as pictures."""

import qrcode
from flask import Response

from .addresses import for_scanning


def qr_picture(url: str) -> Response:
    code = qrcode.QRCode(border=4)
    code.add_data(for_scanning(url))
    rows = code.get_matrix()
    # Drawn here for crisp edges, which the library's own SVG lacks at small sizes.
    path = "".join(f"M{x} {y}.5h1" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {len(rows)} {len(rows)}" shape-rendering="crispEdges">'
        f'<rect width="100%" height="100%" fill="#fff"/><path stroke="#000" d="{path}"/></svg>'
    )
    return Response(svg, mimetype="image/svg+xml")
