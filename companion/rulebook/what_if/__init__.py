"""What if: a situation is set up at an imaginary table and played through the referee itself."""

from .kuku21 import Kuku21WhatIf
from .shy_bear import ShyBearWhatIf
from .trial import CAST, Answer, Branch, Pick, WhatIf

WHAT_IFS: dict[str, WhatIf] = {"kuku21": Kuku21WhatIf(), "shy_bear": ShyBearWhatIf()}

__all__ = ["CAST", "WHAT_IFS", "Answer", "Branch", "Pick"]
