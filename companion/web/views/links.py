"""Every link comes from here, so that the app can live under a path."""

from functools import lru_cache
from typing import NamedTuple

import flask


def url_for(endpoint: str, **values: object) -> str:
    """Flask's own, remembered, since a live view holds dozens of links. Values must be hashable."""
    return _built(flask.request.script_root, endpoint, None, **values)


class TableLinks(NamedTuple):
    """`url_for` in a template about one table, whose id goes without saying."""

    root: str
    table_id: str

    def __call__(self, endpoint: str, **values: object) -> str:
        return _built(self.root, endpoint, self.table_id, **values)


@lru_cache(maxsize=20_000)
def _built(root: str, endpoint: str, at_table: str | None, /, **values: object) -> str:
    if at_table and flask.current_app.url_map.is_endpoint_expecting(endpoint, "table_id"):
        values.setdefault("table_id", at_table)
    return flask.url_for(endpoint, **values)  # type: ignore[arg-type]
