"""What the text of a statement means. It is parsed as an expression, and never run as code."""
import ast
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial, reduce
from typing import Any, Iterable, NamedTuple

from .algebra import Algebra, Value, scalar
from .errors import BadInput
from .formulas import FALSE, TRUE, Formula, join, negation
from .polynomials import ONE, ZERO, constant

MAX_LENGTH, MAX_EXPONENT = 10_000, 1_000
Scope = dict[str, Any]  # a name's value, or the function that gives it
BUILT_IN = {"dot", "norm", "sqrt", "max", "min", "sum", "all", "any"}
DERIVED = {
    "abs(a)": "max(a, -a)",
    "sign(a)": "1 if a > 0 else -1 if a < 0 else 0",
    "implies(p, q)": "not p or q",
    "iff(p, q)": "implies(p, q) and implies(q, p)",
}


class Truth(NamedTuple):
    """When a statement is true, and when it is false. With 1/0 or √−1 in it, it may be neither."""

    true: Formula
    false: Formula


def truth(value: Value) -> Truth:
    if type(value) is not Truth:
        raise BadInput("a statement is needed here, such as x >= 0")
    return value


def decided(formula: Formula) -> Truth:
    return Truth(formula, negation(formula))


def connect(kind: str, values: Iterable[Value]) -> Truth:
    """The "and" or "or" of statements, read only until one settles it."""
    parts = []
    for value in values:
        parts.append(truth(value))
        if value == decided(FALSE if kind == "and" else TRUE):
            break
    dual = "or" if kind == "and" else "and"
    return Truth(join(kind, *(p.true for p in parts)), join(dual, *(p.false for p in parts)))


def entries(value: Value) -> tuple[Value, ...]:
    if type(value) is not tuple:
        raise BadInput("a list is needed here, such as [1, 2]")
    return value


@lru_cache(1024)
def parse(source: str) -> ast.expr:
    if type(source) is not str or len(source) > MAX_LENGTH or not source.isprintable():
        raise BadInput(f"a formula must be one line of text, of at most {MAX_LENGTH:,} characters")
    try:
        tree = ast.parse(source.replace("#", "?"), mode="eval").body  # nothing hides in a comment
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        raise BadInput(f"it is not a formula ({getattr(error, 'msg', 'too deep')})") from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and type(node.value) is float:  # 0.1 is exactly 1/10
            digits = source.encode()[node.col_offset : node.end_col_offset].decode().lower()
            if abs(Decimal(digits.partition("e")[2] or 0)) > MAX_EXPONENT:
                raise BadInput(f"{digits:.40} is past the exponent limit of ±{MAX_EXPONENT}")
            node.value = Fraction(Decimal(digits))
    return tree


class Reader(Algebra):
    total = False  # whether to ignore `needs`, as the steps of a proof may

    def read(self, source: str, scope: Scope) -> Value:
        try:
            return self.value(parse(source), scope)
        except (BadInput, RecursionError) as error:
            reason = error if type(error) is BadInput else "it is nested too deeply; split it"
            raise BadInput(f"in {source!r:.80}: {reason}") from None

    def holds(self, sources: Iterable[str], scope: Scope) -> Truth:
        return connect("and", [self.read(source, scope) for source in sources])

    def scope(self, values: Scope, definitions: dict[str, str]) -> Scope:
        """The values, and then definitions such as "loss(m)", which see only what is above them."""
        scope = dict(values)
        for head, body in [*DERIVED.items(), *definitions.items()]:
            tree = parse(head)
            name, *names = [tree.func, *tree.args] if isinstance(tree, ast.Call) else [tree]
            key = ast.unparse(name) + "()" * bool(names)
            taken = key in scope or names and ast.unparse(name) in BUILT_IN
            if taken or any(type(part) is not ast.Name for part in (name, *names)):
                raise BadInput(f"{head!r:.60} cannot be defined; give a new name, or f(a, b)")
            scope[key] = partial(self.apply, head, [*map(ast.unparse, names)], body, dict(scope))
        return scope

    def apply(self, head: str, names: list[str], body: str, scope: Scope, *given: Value) -> Value:
        if len(given) != len(names):
            raise BadInput(f"the arguments must be those of {head}")
        return self.value(parse(body), scope | dict(zip(names, given)))

    def defined(self, node: ast.expr, scope: Scope) -> tuple[Value, Formula]:
        """A value, and the condition for it to be defined."""
        outer, self.needs = self.needs, []
        value = self.meaning(node, scope)
        needs, self.needs = self.needs, outer
        return value, TRUE if self.total else join("and", *needs)

    def value(self, node: ast.expr, scope: Scope) -> Value:
        self.spend(4)
        value, defined = self.defined(node, scope)
        if type(value) is Truth:
            self.spend(len(value.true.text) // 32)
            return Truth(join("and", defined, value.true), join("and", defined, value.false))
        self.needs.append(defined)
        return value

    def meaning(self, node: ast.expr, scope: Scope) -> Value:
        of = partial(self.value, scope=scope)
        match node:
            case ast.Constant(bool(value)):
                return decided(TRUE if value else FALSE)
            case ast.Constant(int() | Fraction()):
                return constant(node.value)
            case ast.Name(name) | ast.Attribute(ast.Name(name)):
                name += f".{node.attr}" if isinstance(node, ast.Attribute) else ""
                if name not in scope:
                    raise BadInput(f"{name} has no meaning here; list it in vectors or scalars")
                return scope[name]() if callable(scope[name]) else scope[name]
            case ast.UnaryOp(ast.Not(), inner):
                return Truth(*reversed(truth(of(inner))))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, inner):
                return self.times(-ONE if type(sign) is ast.USub else ONE, of(inner))
            case ast.BinOp(ast.Call(ast.Name("norm"), [inner], []), ast.Pow(), ast.Constant(2)):
                return self.dot(vector := of(inner), vector)
            case ast.BinOp(left, operator, right):
                return self.call(type(operator).__name__, of(left), of(right))
            case ast.BoolOp(operator, parts):
                return connect(type(operator).__name__.lower(), map(of, parts))
            case ast.Compare(first, operators, rest):
                sides = [*map(of, [first, *rest])]
                return connect("and", map(self.comparison, operators, sides, sides[1:]))
            case ast.IfExp(test, yes, no):
                return self.choice(truth(of(test)), yes, no, scope)
            case ast.List(items) | ast.Tuple(items):
                return tuple(map(of, items))
            case ast.ListComp(item, [source]) | ast.GeneratorExp(item, [source]) if not source.ifs:
                if type(source.target) is ast.Name:
                    name, values = source.target.id, entries(of(source.iter))
                    return tuple(self.value(item, scope | {name: value}) for value in values)
            case ast.Subscript(whole, index):
                values, place = entries(of(whole)), scalar(of(index)).rational()
                if place is None or place not in range(1, len(values) + 1):
                    raise BadInput(f"an index must be a whole number from 1 to {len(values)}")
                return values[int(place) - 1]
            case ast.Call(ast.Name(name), arguments, []):
                return scope.get(f"{name}()", partial(self.call, name))(*map(of, arguments))
        raise BadInput(f"{ast.unparse(node)!r:.60} is not part of the claim language")

    def call(self, name: str, *arguments: Value) -> Value:
        match name, *arguments:
            case "Add" | "Sub" | "Mult" | "Pow", a, b:
                operations = dict(Add=self.add, Sub=self.minus, Mult=self.times, Pow=self.power)
                return operations[name](a, b)
            case "Div", a, b:
                return self.times(a, self.reciprocal(scalar(b)))
            case "dot" | "MatMult", u, v:
                return self.dot(u, v)
            case "norm", v:
                return self.root(self.dot(v, v), is_square=True)
            case "sqrt", a:
                return self.root(scalar(a))
            case "max" | "min", first, *rest if rest or entries(first):
                side = ONE if name == "max" else -ONE
                values = [side * scalar(a) for a in ((first, *rest) if rest else first)]
                return side * reduce(self.maximum, values)
            case "sum", values:
                return reduce(self.add, entries(values), ZERO)
            case "all" | "any", values:
                return connect("and" if name == "all" else "or", entries(values))
        raise BadInput(f"{name} of these arguments is not part of the claim language")

    def comparison(self, operator: ast.cmpop, a: Value, b: Value) -> Truth:
        match operator:
            case ast.Eq() | ast.NotEq():
                equal = self.vanishes(self.minus(a, b))
                return decided(equal) if type(operator) is ast.Eq else Truth(negation(equal), equal)
            case ast.Gt() | ast.GtE() | ast.Lt() | ast.LtE():
                a, b = (a, b) if type(operator) in (ast.Gt, ast.GtE) else (b, a)
                kind = ">" if type(operator) in (ast.Gt, ast.Lt) else ">="
                return decided(self.compare(scalar(a) - scalar(b), kind))
            case ast.In():
                return connect("or", (self.comparison(ast.Eq(), a, entry) for entry in entries(b)))
        raise BadInput("compare with <, <=, ==, !=, >=, > or in")

    def choice(self, test: Truth, yes: ast.expr, no: ast.expr, scope: Scope) -> Value:
        if test in (decided(TRUE), decided(FALSE)):
            return self.value(yes if test.true == TRUE else no, scope)
        (a, has_a), (b, has_b) = self.defined(yes, scope), self.defined(no, scope)
        if (has_a, has_b, test) != (TRUE, TRUE, decided(test.true)):
            self.needs += [
                join("or", join("and", test.true, has_a), join("and", test.false, has_b))
            ]
        return self.add(b, self.times(self.indicator(test.true), self.minus(a, b)))
