from manual.check import check_section
from manual.read import read_text


def reasons_of_slips(text):
    steps = [step for section in read_text(text, "a.md").sections for step in check_section(section)]
    return [step.judgement.reason.en for step in steps if step.judgement.verdict == "refuted"]


def test_a_slip_names_the_results_that_are_built_on_it():
    (reason,) = reasons_of_slips(r"We get $a=3\cdot4=14$. So $b=a+1=15$. Hence $c=2b=30$, and $d=5+1=6$.")
    assert reason.endswith("carried into b = 15, c = 30")


def test_each_slip_names_its_own():
    first, second = reasons_of_slips(r"Here $a=3\cdot4=14$ and $b=2+2=5$. So $c=2a=28$ and $d=3b=15$.")
    assert first.endswith("carried into c = 28")
    assert second.endswith("carried into d = 15")


def test_a_typo_that_the_next_side_undoes_has_none():
    (reason,) = reasons_of_slips(r"We get $a=3\cdot4=14=12$. So $b=a+1=13$.")
    assert "carried" not in reason
