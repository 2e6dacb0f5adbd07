"""How long the longest tests go on. CI must finish in fifteen minutes, on a slow machine too."""

import os

THOROUGH = "KUMAKUKU_THOROUGH" in os.environ
