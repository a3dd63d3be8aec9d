"""Claims, and the obligations that follow from their text alone."""
import ast
from dataclasses import dataclass, field
from typing import Any, Sequence

from .algebra import is_zero
from .errors import BadInput
from .formulas import Formula, join, negation
from .language import Reader, Scope, Truth, parse
from .polynomials import ONE, Polynomial, symbol
from .records import Record
from .rows import Rows


@dataclass(frozen=True, repr=False)
class Statement(Record):
    """For all values of the variables that satisfy `assume`, in any dimension, `show` is true.

    With a loop, the variables in `start` are its state. A step takes any values for `pick` that
    satisfy `guard`, and makes every `update` at once. Then `show` is about every state reached.
    """

    show: tuple[str, ...]
    vectors: tuple[str, ...] = ()
    scalars: tuple[str, ...] = ()
    assume: tuple[str, ...] = ()
    let: dict = field(default_factory=dict)
    start: dict = field(default_factory=dict)
    pick: tuple[str, ...] = ()
    guard: tuple[str, ...] = ()
    update: dict = field(default_factory=dict)
    data: Rows | None = None
    runs: dict = field(default_factory=dict)
    granted: tuple[str, ...] = ()  # in words: what ties the statement to a claim beyond the logic

    def __post_init__(self) -> None:
        super().__post_init__()
        names, moving = self.vectors + self.scalars, [*self.start, *self.pick]
        for name in names:
            if (
                ast.dump(parse(name)) != ast.dump(ast.Name(name, ast.Load()))
                or names.count(name) > 1
            ):
                raise BadInput(f"{name!r:.60} must be a plain name, listed once")
        if len(set(moving) & set(names)) < len(moving) or self.update.keys() != self.start.keys():
            raise BadInput(
                "a loop must start and update the same listed variables, and pick others"
            )
        if not self.show or (self.pick or self.guard) and not self.start:
            raise BadInput("a claim needs something to show, and a loop needs a start")

    @property
    def parameters(self) -> list[str]:
        return [n for n in self.vectors + self.scalars if n not in (*self.start, *self.pick)]


class Setting:
    """A statement being read, with what is known about its data."""

    def __init__(self, statement: Statement, reader: Reader, known: Scope) -> None:
        self.statement, self.reader, self.known = statement, reader, known
        if clash := known.keys() & {*statement.vectors, *statement.scalars}:
            raise BadInput(f"{min(clash)} already names part of the data; rename the variable")

    def scope(self, values: Scope) -> Scope:
        return self.reader.scope(self.known | values, self.statement.let)

    def holds(self, sources: Sequence[str], values: Scope) -> Truth:
        return self.reader.holds(sources, self.scope(values))

    def variables(self, names: Sequence[str]) -> Scope:
        return {n: {n: ONE} if n in self.statement.vectors else symbol(n) for n in names}

    def assign(self, sources: dict[str, str], scope: Scope) -> tuple[Scope, Formula]:
        """Values for some variables, and the condition for all of them to be defined."""
        self.reader.needs = []
        values = {name: self.reader.read(source, scope) for name, source in sources.items()}
        for name, value in values.items():
            is_list = type(value) is tuple and {*map(type, value)} == {Polynomial}
            is_vector = is_list or type(value) is dict or is_zero(value)
            if not (is_vector if name in self.statement.vectors else type(value) is Polynomial):
                raise BadInput(f"{sources[name]!r:.60} is the wrong kind of value for {name}")
        return values, join("and", *self.reader.needs)

    def follow(self, parameters: Scope, picks: Sequence[Scope]) -> tuple[Formula, Scope]:
        """The condition for these values to obey the hypotheses, and the state they lead to."""
        claim = self.statement
        state, defined = self.assign(claim.start, self.scope(parameters))
        conditions = [self.holds(claim.assume, parameters).true, defined]
        for picked in picks:
            values = parameters | state | picked
            state, defined = self.assign(claim.update, self.scope(values))
            conditions += [self.holds(claim.guard, values).true, defined]
        return join("and", *conditions), parameters | state

    def goals(self, verdict: str, invariants: Sequence[str]) -> dict[str, Formula]:
        """The formulas that a proof must show to be impossible, by name."""
        claim = self.statement
        fixed, picked = self.variables(claim.parameters), self.variables(claim.pick)
        assumed = self.holds(claim.assume, fixed).true
        first, has_first = self.assign(claim.start, self.scope(fixed))
        if verdict == "vacuous":  # the hypotheses fail, or allow no first step
            allowed = self.holds(claim.guard, fixed | first | picked).true
            return {"hypotheses": join("and", assumed, allowed)}
        now = fixed | self.variables([*claim.start])
        fails = negation(self.holds(claim.show, now).true)
        if not claim.start:
            return {"claim": join("and", fails, assumed)}
        following, has_following = self.assign(claim.update, self.scope(now | picked))
        states: list[Any] = [fixed | first, now, fixed | following]
        at_first, before, after = (self.holds(invariants, state).true for state in states)
        allowed = self.holds(claim.guard, now | picked).true
        broken = negation(join("and", has_following, after))
        return {
            "base": join("and", negation(join("and", has_first, at_first)), assumed),
            "step": join("and", broken, assumed, before, allowed),
            "exit": join("and", fails, assumed, before),
        }
