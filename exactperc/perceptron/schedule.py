"""Rates given as a formula in the update's number k, such as 1/k. Parsed, never run as code."""
import ast
import operator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ..checker.errors import BadInput
from ..data.numbers import number

MAX_LENGTH = 200
MAX_BITS = 100_000
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


@dataclass(frozen=True)
class Formula:
    source: str

    @cached_property
    def tree(self) -> ast.expr:
        if len(self.source) > MAX_LENGTH:
            raise self.error(f"is past the limit of {MAX_LENGTH} characters")
        try:
            return ast.parse(self.source.strip().replace("^", "**"), mode="eval").body
        except (SyntaxError, ValueError, MemoryError):
            raise self.error("is not a formula") from None

    def __call__(self, k: Fraction) -> Fraction:
        try:
            return self.value(self.tree, k)
        except ZeroDivisionError:
            raise self.error(f"divides by zero at k = {k}") from None

    def __repr__(self) -> str:
        return self.source

    def value(self, node: ast.expr, k: Fraction) -> Fraction:
        match node:
            case ast.Name(id="k"):
                return k
            case ast.Constant():
                source = self.source.strip().replace("^", "**")
                return number(ast.get_source_segment(source, node), "the rate")
            case ast.UnaryOp(op=ast.USub()):
                return -self.value(node.operand, k)
            case ast.BinOp() if type(node.op) in OPERATORS:
                left, right = self.value(node.left, k), self.value(node.right, k)
                if isinstance(node.op, ast.Pow):
                    bits = max(abs(left.numerator), left.denominator).bit_length()
                    if right.denominator != 1 or bits * abs(right) > MAX_BITS:
                        raise self.error(f"has a fractional or huge power at k = {k}")
                return OPERATORS[type(node.op)](left, right)
        raise self.error("may hold only numbers, k and + - * / ^")

    def error(self, problem: str) -> BadInput:
        return BadInput(
            f"the rate {self.source[:40]!r} {problem}; write one such as 1/2 or 1/(k+1)"
        )
