"""Numbers and vectors as polynomials in atoms, with no coordinates.

An atom is a variable, an inner product of two variables, or a root, reciprocal, maximum or
indicator. The last four are named by their own text and come with a definition, which is true of
them if √negative and 1/0 are taken as 0. What a term needs to be defined goes in `needs`.
"""
from fractions import Fraction
from math import isqrt
from typing import Any, Iterable

from .errors import BadInput
from .formulas import FALSE, TRUE, Formula, join, negation, relation
from .polynomials import ONE, ZERO, Polynomial, constant, symbol

MAX_DEGREE = 64
MAX_WORK = 200_000  # operations on terms, for one statement or one step of a proof

# A Polynomial; a dict from vector variables to their coefficients; or a tuple of values, such as
# a vector's coordinates. The number 0 is also the zero vector.
Value = Any


def scalar(value: Value) -> Polynomial:
    if type(value) is not Polynomial:
        raise BadInput("a number is needed here; vectors multiply as dot(u, v), and have norm(v)")
    return value


def is_zero(value: Value) -> bool:
    return type(value) is Polynomial and not value.terms


def size(p: Polynomial) -> int:
    bits = (f.numerator.bit_length() + f.denominator.bit_length() for f in p.terms.values())
    return sum(1 + count // 512 for count in bits)


class Algebra:
    def __init__(self, basis: Iterable[str] = ()) -> None:
        self.basis, self.work = tuple(basis), 0
        self.atoms: dict[str, tuple[Any, ...]] = {}  # each one's operation and arguments
        self.surds: list[str] = []  # the atoms without variables, each after those inside it
        self.definitions: dict[Formula, str] = {}
        self.needs: list[Formula] = []

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MAX_WORK:
            raise BadInput(f"it expands past the limit of {MAX_WORK:,} terms; split it")

    def add(self, a: Value, b: Value) -> Value:
        if type(a) is type(b) is dict:
            return {name: self.add(a.get(name, ZERO), b.get(name, ZERO)) for name in a | b}
        if type(a) is type(b) is tuple and len(a) == len(b):
            return tuple(map(self.add, a, b))
        if type(a) is type(b) is Polynomial:
            self.spend((size(a) + size(b)) // 4)
            return a + b
        if (is_zero(a) or is_zero(b)) and {type(a), type(b)} & {dict, tuple}:
            return b if is_zero(a) else a
        raise BadInput("the two sides must be numbers, or vectors of one kind and length")

    def times(self, a: Value, b: Value) -> Value:
        a, b = (a, b) if type(a) is Polynomial else (scalar(b), a)
        if type(b) is dict:
            return {name: self.times(a, factor) for name, factor in b.items()}
        if type(b) is tuple:
            return tuple(self.times(a, entry) for entry in b)
        self.spend(1 + size(a) * size(scalar(b)))
        if max(map(len, a.terms), default=0) + max(map(len, b.terms), default=0) > MAX_DEGREE:
            raise BadInput(f"its degree is past the limit of {MAX_DEGREE}; lower the powers")
        return a * b

    def minus(self, a: Value, b: Value) -> Value:
        return self.add(a, self.times(-ONE, b))

    def power(self, base: Value, exponent: Value) -> Polynomial:
        n, base, result = scalar(exponent).rational(), scalar(base), ONE
        if n is None or n.denominator > 2 or not -MAX_DEGREE <= n <= MAX_DEGREE:
            raise BadInput(f"an exponent must be a fixed multiple of 1/2, at most {MAX_DEGREE}")
        base = self.root(base) if n.denominator == 2 else base
        base = self.reciprocal(base) if n < 0 else base
        for _ in range(abs(n.numerator)):
            result = self.times(result, base)
        return result

    def dot(self, u: Value, v: Value) -> Polynomial:
        if type(u) is type(v) is dict:
            gram = {(a, b): symbol(f"dot({min(a, b)}, {max(a, b)})") for a in u for b in v}
            parts = [self.times(self.times(u[a], v[b]), gram[a, b]) for a, b in gram]
        elif type(u) is type(v) is tuple and len(u) == len(v):
            parts = [self.times(scalar(a), scalar(b)) for a, b in zip(u, v)]
        elif is_zero(u) or is_zero(v):
            parts = []
        else:
            raise BadInput("dot and norm take vectors of one kind and length; numbers use *")
        return Polynomial(term for part in parts for term in part.terms.items())

    def compare(self, p: Polynomial, kind: str) -> Formula:
        """p > 0, p >= 0 or p == 0, decided at once if p has no variable."""
        if not p.atoms() <= set(self.surds):
            return relation(p, kind)
        return TRUE if self.sign(p) in {">": [1], ">=": [0, 1], "==": [0]}[kind] else FALSE

    def vanishes(self, value: Value) -> Formula:
        """A combination of vector variables is zero when it is orthogonal to them all."""
        if type(value) is dict:
            value = tuple(self.dot(value, {name: ONE}) for name in (*self.basis, *value))
        if type(value) is tuple:
            return join("and", *map(self.vanishes, value))
        return self.compare(value, "==")

    def sign(self, p: Polynomial) -> int:
        """The exact sign of a number, by taking out its outermost root or reciprocal t."""
        if (value := p.rational()) is not None:
            return (value > 0) - (value < 0)
        t = max(p.atoms(), key=self.surds.index)
        (operation, q), parts = self.atoms[t], [ZERO, ZERO]
        top = max(monomial.count(t) for monomial in p.terms)
        for monomial, factor in p.terms.items():
            n, rest = monomial.count(t), tuple(atom for atom in monomial if atom != t)
            odd, exponent = (n % 2, n // 2) if operation == "root" else (0, top + top % 2 - n)
            parts[odd] += self.times(
                Polynomial([(rest, factor)]), self.power(q, constant(exponent))
            )
        a, b = parts  # p = a + b√q; or, for t = 1/q, a is p times an even power of q
        first, second = self.sign(a), self.sign(b)
        if first * second >= 0:
            return first or second
        return first * self.sign(self.times(a, a) - self.times(self.times(b, b), q))

    def atom(self, name: str, *meaning: Any) -> Polynomial:
        self.spend(len(name) // 4)
        if name not in self.atoms and meaning[0] in ("root", "reciprocal"):
            self.surds += [name] * (meaning[1].atoms() <= set(self.surds))
        self.atoms[name] = meaning
        return symbol(name)

    def define(self, t: Polynomial, *facts: Formula) -> Polynomial:
        self.definitions.update(dict.fromkeys(join("and", *facts).operands("and"), str(t)))
        return t

    def root(self, p: Polynomial, is_square: bool = False) -> Polynomial:
        self.needs.append(defined := TRUE if is_square else self.compare(p, ">="))
        if defined == FALSE or self.compare(p, "==") == TRUE:
            return ZERO
        if (q := p.rational()) and (r := Fraction(*map(isqrt, q.as_integer_ratio()))) ** 2 == q:
            return constant(r)
        t = self.atom(f"sqrt({p})", "root", p)
        squared = join("or", negation(defined), relation(t * t - p, "=="))
        return self.define(t, relation(t, ">="), squared)

    def reciprocal(self, p: Polynomial) -> Polynomial:
        signs = self.compare(p, ">"), self.compare(-p, ">")
        self.needs.append(defined := join("or", *signs))
        if defined == FALSE:
            return ZERO
        if q := p.rational():
            return constant(Fraction(1, q))
        t = self.atom(f"(1/({p}))", "reciprocal", p)
        cases = (join("and", sign, relation(t * p - ONE, "==")) for sign in signs)
        return self.define(t, join("or", self.compare(p, "=="), *cases))

    def maximum(self, a: Polynomial, b: Polynomial) -> Polynomial:
        if (larger := self.compare(scalar(a) - scalar(b), ">=")) in (TRUE, FALSE):
            return a if larger == TRUE else b
        t = self.atom("max({}, {})".format(*sorted([str(a), str(b)])), "maximum", a, b)
        attained = join("or", relation(t - a, "=="), relation(t - b, "=="))
        return self.define(t, relation(t - a, ">="), relation(t - b, ">="), attained)

    def indicator(self, condition: Formula) -> Polynomial:
        t = self.atom(f"(1 if {condition.text} else 0)", "indicator", condition)
        yes = join("and", condition, relation(t - ONE, "=="))
        return self.define(t, join("or", yes, join("and", negation(condition), relation(t, "=="))))
