"""Proofs by cases: split on each "or" until the facts of every case can be closed by a sum."""
from typing import NamedTuple, Sequence

from ...checker.formulas import FALSE, TRUE, Formula, excluded, join, negation, relation
from ...checker.theorems import Step
from .clock import Clock
from .closing import Level, Proof, close
from .cone import Cone
from .lemmas import Lemmas
from .products import Products
from .tactics import doubtful_atoms, has_root, implied_equations, squarings

Facts = tuple[Formula, ...]


class Effort(NamedTuple):
    levels: list[Level]
    splits: int = 0  # on whether an atom is zero


MOST_CHOICES, SHORT = 8, 100
COSTLY = 9  # the degree from which a proof is too dear to look for twice
GLANCE = Level(1, 0, 1, False)
LIGHT = [Level(4, 0, 1, True), Level(3, 1, 1, True), Level(3, 2, 1, True)]
EFFORTS = [
    Effort(LIGHT),
    Effort(LIGHT, 2),
    Effort([*LIGHT, Level(5, 2, 2, True), Level(4, 4, 1, True)]),
    Effort(LIGHT, 5),
    Effort([Level(4, 6, 1, True)], 1),
]


def extended(facts: Facts, formula: Formula) -> Facts:
    return tuple(dict.fromkeys(facts + formula.operands("and")))


def possible(choice: Formula, facts: Facts) -> Facts:
    known = set(facts)
    return tuple(part for part in choice.parts if not excluded(part, known))


def grounds_for(choice: Formula, facts: Facts) -> Facts:
    """An "or", with just enough of the facts to exclude the cases that they all exclude."""
    gone, kept = set(choice.parts) - set(possible(choice, facts)), set(facts)
    for fact in facts:
        if all(excluded(part, kept - {fact}) for part in gone):
            kept.remove(fact)
    return (choice, *kept)


class Prover:
    def __init__(self, lemmas: Lemmas, clock: Clock) -> None:
        self.lemmas, self.reader, self.clock = lemmas, lemmas.reader, clock
        self.proofs: list[Proof] = []  # each serves again wherever its facts hold
        self.prepared: dict[frozenset[Formula], Products] = {}
        self.failures: set[tuple[frozenset[Formula], Level]] = set()

    def products(self, facts: Facts) -> Products:
        if (key := frozenset(facts)) not in self.prepared:
            cone = Cone(facts, self.reader.basis, self.clock)
            self.prepared[key] = Products(cone, self.lemmas.helpers(cone))
        return self.prepared[key]

    def attempt(self, facts: Facts, level: Level) -> Proof | None:
        if (key := (frozenset(facts), level)) in self.failures:
            return None
        if not (proof := close(self.products(facts), level)):
            self.failures.add(key)
            return None
        lemmas = sorted(proof.used - set(facts), key=repr)
        uses = dict.fromkeys(self.lemmas.steps[formula] for formula in lemmas)
        return Proof((*uses, *proof.steps), proof.used & set(facts))

    def closed(self, facts: Facts, levels: Sequence[Level]) -> Proof | None:
        for level in levels:
            if proof := self.attempt(facts, level):
                is_cheap = self.products(facts).lowest < COSTLY
                self.proofs.append(self.shortened(proof, level) if is_cheap else proof)
                return self.proofs[-1]
        return None

    def by_cases(
        self, cases: Facts, facts: Facts, effort: Effort, grounds: Facts = ()
    ) -> Proof | None:
        """`grounds` are the facts by which the cases leave no gap."""
        proofs = []
        for case in cases:
            if not (proof := self.refute(extended(facts, case), effort)):
                return None
            if proof.used <= set(facts):
                return proof  # the split was not needed
            proofs.append(proof)
        return self.joined(cases, proofs, grounds)

    def joined(self, cases: Facts, proofs: list[Proof], grounds: Facts = ()) -> Proof:
        steps = (Step(cases=tuple(c.text for c in cases)), *(s for p in proofs for s in p.steps))
        used = [proof.used - set(case.operands("and")) for case, proof in zip(cases, proofs)]
        self.proofs.append(Proof(steps, frozenset(grounds).union(*used)))
        return self.proofs[-1]

    def cut(self, formula: Formula, reason: Proof, rest: Proof) -> Proof:
        """`rest`, which may use a formula whose negation is refuted by `reason`."""
        if not rest.used & set(formula.operands("and")):
            return rest
        return self.joined((negation(formula), formula), [reason, rest])

    def without_roots(self, facts: Facts, effort: Effort) -> Proof | None:
        """Square the roots away, by A ≥ B ≥ 0 ⇒ A² ≥ B², and go on from the facts without any."""
        equations = tuple(f for f in facts if f.kind == "==" and has_root(f))
        pending = [(f, 0) for f in facts if f.kind != "==" and has_root(f)]
        cuts: list[tuple[Formula, Proof]] = []
        for fact, depth in pending:
            for smaller, larger, squared in squarings(fact, self.reader) if depth < 3 else ():
                if sign := self.refute(extended(facts, negation(smaller)), Effort([])):
                    given = (fact, smaller, negation(squared), *equations)
                    if reason := self.closed(given, LIGHT):
                        cuts += [(smaller, sign), (squared, reason)]
                        if also := self.closed((fact, smaller, negation(larger)), [GLANCE]):
                            cuts.append((larger, also))
                        pending += [(squared, depth + 1)] * has_root(squared)
                        break
        cuts = [(formula, reason) for formula, reason in cuts if formula.kind in (">", ">=")]
        kept = tuple(f for f in (*facts, *(f for f, _ in cuts)) if not has_root(f))
        proof = self.refute(kept, effort) if cuts else None
        for formula, reason in reversed(cuts):
            proof = proof and self.cut(formula, reason, proof)
        return proof

    def at_a_glance(self, facts: Facts) -> Proof | None:
        known, given = set(facts), tuple(fact for fact in facts if fact.kind != "or")
        earlier = [proof for proof in self.proofs if proof.used <= known]
        return min(earlier, key=lambda p: p.length) if earlier else self.closed(given, [GLANCE])

    def narrowest(self, choices: list[Formula], facts: Facts) -> Formula:
        """An "or" with only one case that is not plainly impossible, or else the first."""
        left = {choice: possible(choice, facts) for choice in choices}
        if len(left[fewest := min(choices, key=lambda choice: len(left[choice]))]) < 2:
            return fewest
        for choice in choices[::-1][:MOST_CHOICES]:
            closed = sum(bool(self.at_a_glance(extended(facts, case))) for case in left[choice])
            if closed >= len(left[choice]) - 1:
                return choice
        return choices[0]

    def shortened(self, proof: Proof, level: Level) -> Proof:
        """A proof from fewer of the facts, which may show that a split was not needed."""
        for fact in sorted(proof.used, key=lambda f: (f.kind != "==", f.text)):
            rest = tuple(sorted(proof.used - {fact}, key=repr))
            if fact in proof.used and fact.kind == "==" and proof.length > SHORT:
                other = self.attempt(rest, level)
                if other is not None and other.length < proof.length:
                    proof = other
        return proof

    def refute(self, facts: Facts, effort: Effort) -> Proof | None:
        """Steps that show the facts to be impossible."""
        self.clock.left()
        if FALSE in facts:
            return Proof((Step(cases=()),), frozenset([FALSE]))
        facts = tuple(dict.fromkeys([*facts, *self.reader.definitions_for(facts)]))
        known, given = set(facts), tuple(fact for fact in facts if fact.kind != "or")
        if proof := self.at_a_glance(facts):
            return proof

        def is_open(formula: Formula) -> bool:
            return not any(known >= {*p.operands("and")} for p in formula.operands("or"))

        if choices := [fact for fact in facts if fact.kind == "or" and is_open(fact)]:
            only_maxima = len(choices) > 2 and all(c.text.startswith("max(") for c in choices)
            if only_maxima and (proof := self.closed(given, effort.levels[:1])):
                return proof  # their bounds were enough
            choice = self.narrowest(choices, facts)
            return self.by_cases(possible(choice, facts), facts, effort, grounds_for(choice, facts))
        if not effort.levels or (proof := self.closed(given, effort.levels[:1])):
            return proof
        for formula in implied_equations(self.products(given).cone):
            if formula != TRUE and is_open(formula) and is_open(negation(formula)):
                return self.by_cases((negation(formula), formula), facts, effort)
        if proof := self.without_roots(given, effort) or self.closed(given, effort.levels):
            return proof
        for atom in doubtful_atoms(self.products(given))[: min(effort.splits, 1)]:
            cases = negation(relation(atom, "==")), relation(atom, "==")
            return self.by_cases(cases, facts, Effort(effort.levels, effort.splits - 1))
        return None

    def guided(
        self, facts: Facts, cases: Sequence[Formula], steps: Sequence[Formula], effort: Effort
    ) -> Proof | None:
        """Split on each of `cases`; then establish those of `steps` that can be, and use them."""
        if cases:
            both = [negation(cases[0]), cases[0]]
            first = self.guided(extended(facts, both[0]), cases[1:], steps, effort)
            second = first and self.guided(extended(facts, both[1]), cases[1:], steps, effort)
            return first and second and self.cut(cases[0], first, second)
        if steps and (reason := self.refute(extended(facts, negation(steps[0])), effort)):
            rest = self.guided(extended(facts, steps[0]), (), steps[1:], effort)
            return rest and self.cut(steps[0], reason, rest)
        return self.guided(facts, (), steps[1:], effort) if steps else self.refute(facts, effort)

    def prove(
        self, goal: Formula, uses: list[Step], cases: list[Formula], steps: list[Formula]
    ) -> tuple[Step, ...] | None:
        instances = {use: self.lemmas.instance(use) for use in uses}
        facts = join("and", goal, *instances.values()).operands("and")
        for effort in EFFORTS:
            if proof := self.guided(facts, cases, steps, effort):
                borrowed = proof.used - set(goal.operands("and"))
                needed = [u for u in uses if borrowed & set(instances[u].operands("and"))]
                return (*needed, *proof.steps)
        return None
