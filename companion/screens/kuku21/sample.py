"""The sample table: Chick lost round 1, and Fox has just lost round 2."""

from ...games.kuku21.moves import Outs, StartSet
from ...play.samples import Sample
from ...tables.info import person_id

CHICK, FOX = person_id(2), person_id(4)

SAMPLE = Sample(players=5, so_far=[StartSet(), Outs((CHICK,))], happened=Outs((FOX,)), facts={"who": FOX})
