"""How long the longest tests go on. CI must finish in fifteen minutes, on a slow machine too."""

import os

import pytest

THOROUGH = "KUMAKUKU_THOROUGH" in os.environ
thorough = pytest.mark.skipif(not THOROUGH, reason="Too slow for CI. Set KUMAKUKU_THOROUGH=1.")
