"""How a step was read and what it took for granted, for a page: formulas as TeX, and words in both languages."""

from collections.abc import Iterator

from manual.check.explain.typesetting import relation_tex, symbol, syntax_tex
from manual.check.reading.readings import Reading
from manual.maths.domains import Domain
from manual.maths.term import Relation
from manual.model.verdicts import Words, set_off

MAX_TEX = 1500
_QUALITIES = {
    "random": ("random", "随机"),
    "odd": ("odd", "奇"),
    "even": ("even", "偶"),
    "real": ("real", "实"),
    "complex": ("complex", "复"),
    "symmetric": ("symmetric", "对称"),
    "definite": ("positive definite", "正定"),
    "orthogonal": ("orthogonal", "正交"),
    "diagonal": ("diagonal", "对角"),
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
    """As a textbook would: "n is an integer with n ≥ 1", "U is an orthogonal matrix of size 3×3"."""
    is_array = domain.is_matrix or "vector" in domain.traits
    bounds = _bounds(f"{{{tex}}}_{{{'ij' if domain.is_matrix else 'i'}}}" if is_array else tex, domain)
    qualities = [words for trait, words in _QUALITIES.items() if trait in domain.traits]
    noun = _noun(domain)
    if bounds and noun[0] == "number" and "complex" not in domain.traits:
        return Words(bounds)
    if noun[0] == "number" and not qualities:
        qualities = [_QUALITIES["real"]]
    english, chinese = zip(*qualities, noun, strict=True)
    en, zh = " ".join(english), "".join(chinese).replace("奇整", "奇").replace("偶整", "偶")
    if domain.shape and noun[0] == "vector" and domain.shape[1] == "1":
        en, zh = f"{en} of length {set_off(domain.shape[0])}", f"{set_off(domain.shape[0])}维{zh}"
    elif domain.shape:
        size = set_off(r"\times ".join(domain.shape))
        en, zh = f"{en} of size {size}", f"{size}的{zh}"
    return Words(
        f"{set_off(tex)} is {'an' if en[0] in 'aeiou' else 'a'} {en}" + f" with {bounds}" * bool(bounds),
        f"{set_off(tex)}是{zh}" + f"，且{bounds}" * bool(bounds),
    )


def _noun(domain: Domain) -> tuple[str, str]:
    if domain.is_matrix:
        return ("integer matrix", "整数矩阵") if domain.is_whole else ("matrix", "矩阵")
    if "vector" in domain.traits:
        return ("integer vector", "整数向量") if domain.is_whole else ("vector", "向量")
    if "function" in domain.traits:
        return "function", "函数"
    if domain.is_whole:
        return "integer", "整数"
    return ("variable", "变量") if "random" in domain.traits else ("number", "数")


def _bounds(tex: str, domain: Domain) -> str:
    if domain.low and domain.high:
        return set_off(f"{domain.low[0]}{_below(domain.low[1])}{tex}{_below(domain.high[1])}{domain.high[0]}")
    if domain.low:
        return set_off(tex + (">" if domain.low[1] else r"\ge ") + str(domain.low[0]))
    return set_off(tex + _below(domain.high[1]) + str(domain.high[0])) if domain.high else ""


def _below(is_strict: bool) -> str:
    return "<" if is_strict else r"\le "
