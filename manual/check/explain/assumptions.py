"""How a step was read and what it took for granted, for a page: formulas as TeX, and words in both languages."""

from __future__ import annotations

from collections.abc import Iterator

from manual.check.explain.typesetting import relation_tex, symbol, syntax_tex
from manual.check.reading.readings import Reading
from manual.maths.domains import Domain
from manual.maths.term import Relation
from manual.model.verdicts import Words, set_off

MAX_TEX = 1500
_TRAITS = {
    "real": ("real", "实数"),
    "integer": ("an integer", "整数"),
    "odd": ("an odd integer", "奇数"),
    "even": ("an even integer", "偶数"),
    "complex": ("complex", "复数"),
    "scalar": ("a number", "标量"),
    "vector": ("a vector", "向量"),
    "matrix": ("a matrix", "矩阵"),
    "symmetric": ("symmetric", "对称阵"),
    "definite": ("positive definite", "正定阵"),
    "orthogonal": ("orthogonal", "正交阵"),
    "diagonal": ("diagonal", "对角阵"),
    "function": ("a function", "函数"),
    "random": ("random", "随机变量"),
}


def read_as(reading: Reading) -> Words:
    goal = reading.goal
    tex = relation_tex(Relation(goal.relation, goal.left, goal.right))
    labels = f" ({'; '.join(reading.labels)})" * bool(reading.labels)
    return Words(set_off(tex) * (len(tex) <= MAX_TEX) + labels)


def premises(reading: Reading) -> tuple[Words, ...]:
    """The definitions and the relations that it rests on."""
    found = [f"{syntax_tex(each.subject)}={syntax_tex(each.last)}" for each in reading.definitions]
    found += map(relation_tex, (*reading.goal.equations, *reading.goal.conditions))
    return tuple(Words(set_off(tex)) for tex in found)


def kinds(reading: Reading) -> Iterator[Words]:
    """What each symbol stands for."""
    world = reading.goal.world
    for name in sorted(reading.goal.symbols):
        if name in world.domains:
            yield _described(symbol(name), world.domains[name])
        elif name in world.wholes:
            yield _described(symbol(name), Domain(frozenset({"integer"})))
    for groups in world.independences:
        first, second, given = (set_off(",".join(map(symbol, sorted(group)))) * bool(group) for group in groups)
        yield Words(
            f"{first} is independent of {second}" + f" given {given}" * bool(given),
            f"给定{given}时" * bool(given) + f"{first}与{second}独立",
        )


def _described(tex: str, domain: Domain) -> Words:
    if domain.low and domain.high:
        tex = f"{domain.low[0]}{_below(domain.low[1])}{tex}{_below(domain.high[1])}{domain.high[0]}"
    elif domain.low:
        tex += (">" if domain.low[1] else r"\ge ") + str(domain.low[0])
    elif domain.high:
        tex += _below(domain.high[1]) + str(domain.high[0])
    named = domain.traits - ({"integer"} if domain.traits & {"odd", "even"} else set())
    traits = [words for trait, words in _TRAITS.items() if trait in named]
    if not traits and (domain.low or domain.high):
        return Words(set_off(tex))
    english, chinese = zip(*(traits or [_TRAITS["real"]]), strict=True)
    size = set_off(r"\times ".join(domain.shape)) if domain.shape else ""
    return Words(
        f"{set_off(tex)} is {', '.join(english)}" + f" of size {size}" * bool(size),
        f"{set_off(tex)}是" + f"{size}的" * bool(size) + "、".join(chinese),
    )


def _below(is_strict: bool) -> str:
    return "<" if is_strict else r"\le "
