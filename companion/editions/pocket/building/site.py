"""The site's layout. A version's own files have addresses of their own, so no cache can mix two versions."""

import gzip
import hashlib
import json
from pathlib import Path
from typing import NamedTuple

# Where phones that installed version 1.0.0 look for their worker, and what they find there now.
FIRST_WORKER = "worker-d30f4df262ae.js"
RESCUER = Path(__file__).parents[1] / "browser/rescuer.js"


class StaticSite(NamedTuple):
    files: dict[str, bytes]  # At the root.
    runtime: dict[str, bytes]  # In the version's folder, gzipped.
    modules: dict[str, bytes]  # In the version's folder: what the worker imports, which the browser itself keeps.

    def laid_out(self) -> dict[str, bytes]:
        """Every file, by its path."""
        whole = hashlib.sha256()
        for part in self:
            for name, content in sorted(part.items()):
                whole.update(name.encode() + hashlib.sha256(content).digest())
        version = whole.hexdigest()[:12]
        start_page = self.files["index.html"]
        cached = {name: (name, content) for name, content in self.files.items() if not name.endswith(".html")}
        # Not .gz, which some hosts would unpack on the way.
        cached |= {
            name: (f"{version}/{name}.bin", gzip.compress(raw, 6, mtime=0)) for name, raw in self.runtime.items()
        }
        listed = {
            name: {"path": path, "size": len(content), "sha256": hashlib.sha256(content).hexdigest()}
            for name, (path, content) in cached.items()
        }
        # The start page is in the worker itself, which outlasts the cache.
        arguments = ", ".join(map(json.dumps, (version, listed, start_page.decode())))
        worker = f'import {{ serve }} from "./{version}/worker.js";\nserve({arguments});\n'
        return {
            **dict(cached.values()),
            **{f"{version}/{name}": content for name, content in self.modules.items()},
            "index.html": start_page,
            # A host shows this at any address that it lacks, so the page must look for the site's root.
            "404.html": start_page.replace(b'data-root="./"', b'data-root=""'),
            FIRST_WORKER: RESCUER.read_bytes(),
            f"worker-{version}.js": worker.encode(),
            "version.json": json.dumps({"version": version}).encode(),
        }

    def write(self, folder: Path) -> None:
        for path, content in self.laid_out().items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
