"""What a script says, in the terms that the planner and the engine work with."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from fiftytwo.bridge.conditions.diagnostics import Place
from fiftytwo.bridge.conditions.fingerprint import fingerprint
from fiftytwo.bridge.conditions.predeal import Predeal
from fiftytwo.bridge.conditions.tree import TRUE, Node, all_of, describe
from fiftytwo.bridge.script.actions import Action, Printing, Statistic


@dataclass(frozen=True, eq=False)
class Body:
    condition: Node = TRUE
    predeal: Predeal = field(default_factory=Predeal)
    actions: tuple[Action, ...] | None = None
    variables: Mapping[str, Node] = field(default_factory=dict)
    places: Mapping[Node, Place] = field(default_factory=dict)
    titles: Mapping[str, str] = field(default_factory=dict)  # of cases, by name
    scales: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    classic: bool = False
    version2: bool = False
    includes: bool = True
    parameters: Mapping[int, str] = field(default_factory=dict)
    parts: tuple[str | Node, ...] = ()  # the texts and expressions that it was made of

    @property
    def statistics(self) -> list[Statistic]:
        return [action for action in self.actions or () if isinstance(action, Statistic)]

    @property
    def printing(self) -> list[Printing]:
        return [action for action in self.actions or () if isinstance(action, Printing)]

    def joined(self, other: "Body") -> "Body":
        predeal = self.predeal
        for seat, card in other.predeal.cards:
            predeal = predeal if (seat, card) in predeal.cards else predeal.with_cards(seat, [card])
        for length in other.predeal.lengths:
            predeal = predeal.with_length(*length)
        return replace(
            self,
            condition=all_of([self.condition, other.condition]),
            predeal=predeal,
            places={**other.places, **self.places},
            titles={**other.titles, **self.titles},
            includes=self.includes and other.includes,
            parts=(*self.parts, "and the script", *other.parts),
        )

    def fingerprint(self) -> list[str]:
        """What it was made of, by which a job knows it again in any later release."""
        texts = [part if isinstance(part, str) else fingerprint(part) for part in self.parts]
        return ["classic"] * self.classic + ["version 2"] * self.version2 + texts

    def quote(self, clause: Node) -> str:
        """A part of the condition as the user wrote it."""
        place = self.places.get(clause)
        return f"{place.text} ({place})" if place else describe(clause)
