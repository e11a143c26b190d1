"""Of all the ways to keep a promise, finds one that is short to tell."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, cached_property

from core.bridge.suit.cues import Sighting, TrickSet, sightings
from core.bridge.suit.ending import Ending
from core.bridge.suit.moves import Told, first_moves
from core.bridge.suit.plan import FROM_THE_TOP, Case, Plan, Promise, Turn, outcome
from core.bridge.suit.search import OutOfTime

# How much each adds to the telling, beside the lengths of moves and cues.
TURN, ANOTHER_CUE = 30, 10


class Planner:
    """Remembers its plans, which the lines for one holding largely share."""

    def __init__(self, in_time: Callable[[], bool]) -> None:
        self.in_time = in_time
        self.simplest = cache(self._simplest)
        self.first_moves = cache(first_moves)

    def _simplest(self, ending: Ending, promise: Promise) -> Told:
        """The promise must be one that some line keeps."""
        if promise.kept_by(outcome(FROM_THE_TOP, ending)):
            return Told(0, FROM_THE_TOP)
        if not self.in_time():
            raise OutOfTime
        best = Told(float("inf"), FROM_THE_TOP)
        for start in self.first_moves(ending, promise):
            if start.length >= best.length:
                break
            for told in _Fork(self, Case(ending, promise), start.plan).continuations(
                best.length - start.length
            ):
                if start.length + told.length < best.length:
                    best = Told(start.length + told.length, told.plan)
        return best


class _Fork:
    """The ways that the trick of a first move may go while both defenders follow as expected."""

    def __init__(self, planner: Planner, case: Case, start: Plan) -> None:
        self.planner, self.ending, self.start = planner, case.ending, start
        self.played = [trick for trick in start.tricks(case.ending) if not trick.shows_void(case.ending)]
        self.cases = [case.after(trick) for trick in self.played]
        self.every: TrickSet = (1 << len(self.played)) - 1
        self._served: dict[Plan, TrickSet] = {}

    def continuations(self, longest: float) -> Iterator[Told]:
        """The first move, with each choice of a main continuation. Those past `longest` may be left out."""
        if not self.played:
            yield Told(0, self.start)
        for case in self._quiet_cases():
            main = self.planner.simplest(*case)
            if main.length < longest and self.served(main.plan) != self.every:
                for other in self.planner.first_moves(*case):
                    if other.length < longest and self.served(other.plan) == self.every:
                        yield Told(other.length, replace(self.start, then=other.plan))
            if main.length + TURN * (self.served(main.plan) != self.every) < longest:
                yield from self._with_turns(main)

    def served(self, plan: Plan) -> TrickSet:
        """The tricks after which a plan keeps the promise."""
        if plan not in self._served:
            self._served[plan] = sum(1 << n for n, case in enumerate(self.cases) if case.served_by(plan))
        return self._served[plan]

    def _quiet_cases(self) -> Iterator[Case]:
        """Second hand plays low, and fourth hand either does too or wins."""
        for trick, case in zip(self.played, self.cases, strict=True):
            first = self.played[0]
            loses = trick.second == first.second and trick.lost and not first.lost
            if trick is first or (loses and case.promise.forbidden):
                yield case

    def _with_turns(self, main: Told) -> Iterator[Told]:
        """This main continuation with its turns, and also any turn's sequel that would do with none."""
        length, turns = self._turns(main.plan)
        yield Told(main.length + length, replace(self.start, then=main.plan, turns=turns))
        needy = (case for number, case in enumerate(self.cases) if not self.served(main.plan) >> number & 1)
        for sequel in dict.fromkeys(self.planner.simplest(*case) for case in needy):
            if self.served(sequel.plan) == self.every:
                yield Told(sequel.length, replace(self.start, then=sequel.plan))

    def _turns(self, main: Plan) -> tuple[float, tuple[Turn, ...]]:
        """Turns for the tricks after which the main continuation will not do, the broadest first."""
        length, turns, uncued = 0.0, [], self.every
        while needy := uncued & ~self.served(main):
            cases = (case for number, case in enumerate(self.cases) if needy >> number & 1)
            sequels = dict.fromkeys(self.planner.simplest(*case) for case in cases)
            sequel = max(
                sequels, key=lambda told: ((self.served(told.plan) & needy).bit_count(), -told.length)
            )
            cued = list(self._cues(needy & self.served(sequel.plan), uncued & ~self.served(sequel.plan)))
            for sighting in cued:
                uncued &= ~sighting.tricks
                length += sighting.length + ANOTHER_CUE
            length += TURN - ANOTHER_CUE + sequel.length / 2
            turns.append(Turn(tuple(sighting.cue for sighting in cued), sequel.plan))
        return length, tuple(turns)

    def _cues(self, wanted: TrickSet, unsafe: TrickSet) -> Iterator[Sighting]:
        """A few cues that between them are seen in all the wanted tricks, and in no unsafe one."""
        safe = [sighting for sighting in self._sightings if not sighting.tricks & unsafe]
        while wanted:
            yield (best := max(safe, key=lambda sighting: (sighting.tricks & wanted).bit_count()))
            wanted &= ~best.tricks

    @cached_property
    def _sightings(self) -> list[Sighting]:
        return sightings(self.played, self.ending.groups)
