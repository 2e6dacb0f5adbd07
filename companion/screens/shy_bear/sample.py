"""The sample table: Rabbit found Frog's Salmon, and Chick has just asked Rabbit for the Honey."""

from ...games.shy_bear.moves import Ask
from ...play.samples import Sample
from ...tables.info import person_id

RABBIT, CHICK, FROG = map(person_id, (1, 2, 3))

SAMPLE = Sample(
    players=3,
    so_far=[Ask(RABBIT, FROG, "salmon", hit=True)],
    happened=Ask(CHICK, RABBIT, "honey", hit=False),
    facts={"by": CHICK, "of": RABBIT},
)
