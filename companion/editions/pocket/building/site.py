"""The site's layout. A version's own files have addresses of their own, so no cache can mix two versions."""

import gzip
import hashlib
import json
from pathlib import Path
from typing import NamedTuple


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
        kept = {name: (name, content) for name, content in self.files.items()}
        # Not .gz, which some hosts would unpack on the way.
        kept |= {name: (f"{version}/{name}.bin", gzip.compress(raw, 6, mtime=0)) for name, raw in self.runtime.items()}
        listed = {
            name: {"path": path, "size": len(content), "sha256": hashlib.sha256(content).hexdigest()}
            for name, (path, content) in kept.items()
        }
        worker = f'import {{ serve }} from "./{version}/worker.js";\nserve("{version}", {json.dumps(listed)});\n'
        return {
            **dict(kept.values()),
            **{f"{version}/{name}": content for name, content in self.modules.items()},
            f"worker-{version}.js": worker.encode(),
            "version.json": json.dumps({"version": version}).encode(),
        }

    def write(self, folder: Path) -> None:
        for path, content in self.laid_out().items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
