"""One row for each kind of goal: what it is called, and how an answer to it is tested."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from manual.check.answers import (
    chance,
    curves,
    differential,
    evaluation,
    extrema,
    forms,
    infinitesimals,
    matrices,
    operations,
    sequences,
    series,
    solving,
    transforms,
)
from manual.check.answers.rulings import Ruling
from manual.check.answers.scope import is_label, key_of
from manual.check.answers.task import Task
from manual.discourse.goals import Kind
from manual.maths.terms import free_symbols

Test = Callable[[Task], Iterator[Ruling]]


class Goal(NamedTuple):
    """`is_literal`: words that are not understood could change its meaning, so none may stand in the question."""

    english: str
    chinese: str
    test: Test
    is_literal: bool = False


def _solve(task: Task) -> Iterator[Ruling]:
    if differential.orders(task.given):
        return differential.solve(task)
    return differential.recurrence(task) if task.given.scope.recurrences else solving.solve(task)


def _value(task: Task) -> Iterator[Ruling]:
    """To find what has only a name is to solve for it."""
    given, operands = task.given, task.ask.operands
    if "equivalent" in given.question.flags:
        return infinitesimals.equivalent(task)
    labels = {key_of(piece.tree()) for piece in operands if is_label(piece)}
    if labels & {*differential.orders(given), *given.scope.recurrences} or (not operands and task.reply.is_option):
        return _solve(task)
    if (unknowns := solving.wanted(task)) and not any(piece in given.scope.bare for piece in operands):
        return solving.solve(task) if solving.are_all(task, unknowns) else evaluation.of_unknown(task, unknowns)
    return evaluation.value(task)


def _area(task: Task) -> Iterator[Ruling]:
    is_spanned = {"triangle", "parallelogram"} & task.given.question.flags.keys()
    return operations.content(task) if is_spanned else curves.area(task)


def _length(task: Task) -> Iterator[Ruling]:
    if any(map(free_symbols, task.subjects())):
        return curves.length(task)
    task.ask.kind = "norm"
    return operations.operation(task)


def _average(task: Task) -> Iterator[Ruling]:
    return chance.moment(task) if chance.is_random(task.given) else curves.average(task)


GOALS: dict[Kind, Goal] = {
    "value": Goal("the value", "求值", _value),
    "simplify": Goal("a simpler form", "化简", forms.rewritten),
    "expand": Goal("the expansion", "展开", forms.rewritten),
    "factor": Goal("the factors", "因式分解", forms.rewritten),
    "claim": Goal("a proof", "证明", forms.statement, is_literal=True),
    "solve": Goal("the solutions", "求解", _solve),
    "coefficient": Goal("a coefficient", "求系数", series.coefficient),
    "sum": Goal("the sum", "求和", operations.combined),
    "product": Goal("the product", "求乘积", operations.combined),
    "limit": Goal("the limit", "求极限", evaluation.limit),
    "convergence": Goal("whether it converges", "判断敛散性", evaluation.convergence),
    "directional": Goal("the directional derivative", "求方向导数", operations.directional),
    "derivative": Goal("the derivative", "求导数", evaluation.slope),
    "gradient": Goal("the gradient", "求梯度", operations.of_a_field),
    "differential": Goal("the differential", "求微分", operations.of_a_field),
    "integral": Goal("the integral", "求积分", evaluation.integral),
    "tangent": Goal("the tangent", "求切线或切平面", curves.tangent, is_literal=True),
    "normal": Goal("the normal line", "求法线", curves.tangent, is_literal=True),
    "extrema": Goal("the extreme values", "求最值", extrema.extreme_values, is_literal=True),
    "maximum": Goal("the largest value", "求最大值", extrema.extreme_values, is_literal=True),
    "minimum": Goal("the least value", "求最小值", extrema.extreme_values, is_literal=True),
    "critical": Goal("the critical points", "求驻点", extrema.critical_points, is_literal=True),
    "classify": Goal("the kind of each critical point", "判别驻点", extrema.classify, is_literal=True),
    "minimiser": Goal("the minimiser", "求最小值点", extrema.minimiser, is_literal=True),
    "area": Goal("the area", "求面积", _area, is_literal=True),
    "volume": Goal("the volume", "求体积", operations.content, is_literal=True),
    "length": Goal("the length", "求长度", _length, is_literal=True),
    "average": Goal("the mean", "求平均值", _average, is_literal=True),
    "rms": Goal("the root mean square", "求均方根", curves.average, is_literal=True),
    "taylor": Goal("the Taylor expansion", "求泰勒展开", series.taylor),
    "radius": Goal("the radius of convergence", "求收敛半径", series.radius),
    "interval": Goal("the interval of convergence", "求收敛域", series.interval),
    "open-interval": Goal("the open interval of convergence", "求收敛区间", series.interval),
    "laplace": Goal("the Laplace transform", "求拉普拉斯变换", transforms.laplace),
    "inverse-laplace": Goal("the inverse Laplace transform", "求拉普拉斯逆变换", transforms.laplace),
    "inverse": Goal("the inverse", "求逆矩阵", operations.operation),
    "transpose": Goal("the transpose", "求转置", operations.operation),
    "determinant": Goal("the determinant", "求行列式", operations.operation),
    "trace": Goal("the trace", "求迹", operations.operation),
    "rank": Goal("the rank", "求秩", operations.operation),
    "nullity": Goal("the nullity", "求零空间的维数", operations.nullity),
    "kernel": Goal("the kernel", "求零空间", matrices.basis),
    "column-space": Goal("the column space", "求列空间", matrices.basis),
    "row-space": Goal("the row space", "求行空间", matrices.basis),
    "echelon": Goal("an echelon form", "化为行阶梯形", matrices.echelon),
    "reduced": Goal("the reduced echelon form", "化为行最简形", matrices.echelon),
    "eigenvalues": Goal("the eigenvalues", "求特征值", matrices.eigenvalues),
    "eigenvectors": Goal("the eigenvectors", "求特征向量", matrices.eigenvectors),
    "characteristic": Goal("the characteristic polynomial", "求特征多项式", matrices.characteristic),
    "properties": Goal("the kind of matrix", "判断矩阵的类型", matrices.properties),
    "dot": Goal("the dot product", "求数量积", operations.operation),
    "cross": Goal("the cross product", "求向量积", operations.operation),
    "norm": Goal("the magnitude", "求模", operations.operation),
    "angle": Goal("the angle", "求夹角", operations.operation),
    "direction": Goal("the unit vector", "求单位向量", operations.operation),
    "projection": Goal("the projection", "求投影", operations.operation),
    "real-part": Goal("the real part", "求实部", operations.operation),
    "imaginary-part": Goal("the imaginary part", "求虚部", operations.operation),
    "conjugate": Goal("the conjugate", "求共轭复数", operations.operation),
    "variance": Goal("the variance", "求方差", chance.moment, is_literal=True),
    "deviation": Goal("the standard deviation", "求标准差", chance.moment, is_literal=True),
    "probability": Goal("the probability", "求概率", chance.probability, is_literal=True),
}
# What teaches the reader of formulas the notation of a subject, where a question is about it.
SUBJECTS = (sequences.prepare, chance.prepare, transforms.prepare)
