"""Lessons 11 to 14: right answers of many shapes pass, wrong ones get their reply, and the prose's figures are true."""

import random
import re
from itertools import product

import numpy as np
import pytest

from gasite.lessons.catalogue import COURSE, get_lesson
from tests.support.lessons import act, figures_of

PHRASE, QUEENS, RULES, BUILD = "write-a-score", "choose-the-genes", "rules", "build-the-algorithm"
HEADS = {
    PHRASE: "def matches(g, p):\n ",
    QUEENS: "def cross(a, b, cut):\n ",
    RULES: "def judge(value, weight, limit):\n ",
    BUILD: get_lesson(BUILD).exercise.solution,  # an answer replaces some of its functions
}
RIGHT = {
    PHRASE: [
        "return sum(a == b for a, b in zip(g, p))",
        "return float(len([i for i, letter in enumerate(g) if p[i] == letter]))",
        "return (g[0] == p[0]) + matches(g[1:], p[1:]) if g else 0",
    ],
    QUEENS: [
        "return a[:cut] + [row for row in b if row not in a[:cut]]",
        "return tuple(a[:cut] + sorted(a[cut:], key=lambda row: b.index(row)))",
        "for row in a[:cut]: b.remove(row)\n return a[:cut] + b",
        "return a[:cut] + sorted(set(b) - set(a[:cut]), key=b.index)",
        "used = {row for row in a[:cut]}\n del a[cut:]\n return a + [row for row in b if row not in used]",
        "return list(dict.fromkeys(a[:cut] + b))",
    ],
    RULES: [
        "return value - 1000 * max(0, weight - limit)",
        "return -weight if weight > limit else value",
        "return value if weight <= limit else limit / weight",
    ],
    BUILD: [
        "def select(s): return max(random.sample(range(len(s)), 2), key=s.__getitem__)\n"
        "def crossover(a, b):\n cut = random.randint(1, len(a) - 1)\n return a[:cut] + b[cut:]",
        "def select(s): return s.index(max(random.choices(s, k=3)))\n"
        "def mutate(g):\n g[random.randrange(len(g))] ^= 1\n return g",
        "def select(s): return random.choice(sorted(range(len(s)), key=lambda i: -s[i])[: len(s) // 2])\n"
        "def crossover(a, b): return [random.choice(pair) for pair in zip(a, b)]\n"
        "def mutate(g): return [int(not bit) if random.random() < 0.05 else bit for bit in g]",
    ],
}
WRONG = {
    PHRASE: {
        "return sum(a == b for a, b in zip(g, 'like a weasel'))": "only one phrase",
        "return [a == b for a, b in zip(g, p)]": "a list, and not one number",
        "points = 0\n points++": "no `++`",
        "return 0": "Every guess gets 0",
        "return sum(a != b for a, b in zip(g, p))": "counting the wrong",
        "return int(any(a == b for a, b in zip(g, p)))": "never gets past 1",
        "for a, b in zip(g, p): return int(a == b)": "Only the first place",
        "return len(p) if g == p else 0": "all or nothing again",
        "return sum(a == b for a, b in zip(g, p)) / len(p)": "don't divide",
        "return sum(a in p for a in g)": "anagrams",
        "return sum(g[i] == p[i] for i in range(1, len(p)))": "One place is left out",
        "return sum(g[: i + 1] == p[: i + 1] for i in range(len(p)))": "stop at the first wrong",
        "return sum(g[i] == p[i] for i in range(3))": "any length",
        "print(sum(a == b for a, b in zip(g, p)))": "without a `return`",
    },
    QUEENS: {
        "return a[:cut] + b[cut:]": "the plain cut",
        "return a[:cut] + [row for row in b[cut:] if row not in a[:cut]]": "*before* the cut",
        "return a[:cut] + sorted(a[cut:])": "inherits nothing",
        "return b[:cut] + [row for row in a if row not in b[:cut]]": "wrong way round",
        "return a[:cut] + [[row for row in b if row not in a[:cut]]]": "a list inside it",
        "return a[:cut] + [row for row in b if row not in a]": "No row gets added",
        "return a[:cut] + b": "too many genes",
        "return a[:cut] + [row for row in b if row not in a[:cut]][:1]": "Only one row",
        "return a[:cut] + list(set(b) - set(a[:cut]))": "order of a `set`",
        "return a[:cut] + list({row for row in b if row not in a[:cut]})": "order of a `set`",
        "return a[: cut + 1] + [row for row in b if row not in a[: cut + 1]]": "one gene too many",
        "for row in b:\n  if row in a[:cut]: b.remove(row)\n return a[:cut] + b": "the loop skips",
    },
    RULES: {
        "return value": "no penalty yet",
        "return value - 1000 * (weight - limit)": "bonus",
        "if weight <= limit: return value": "gets `None`",
        "return value if weight <= limit else 0": "*how much*",
        "return value if weight <= limit else -value": "*how much*",
        "return value if weight <= limit else weight - limit - 1000": "which way round",
        "return value if weight <= limit else weight - limit": "which way round",
        "return value - 5 * max(0, weight - limit)": "far steeper",
        "return value if weight < limit else limit - weight": "exactly the limit",
        "return value if weight <= 200 else 200 - weight": "Use `limit`",
        "return value if weight <= limit else value - weight - 1000": "adding a treasure",
        "return value if weight <= limit else -(2 ** (weight - limit))": "gentler slope",
    },
    BUILD: {
        "def select(s): return max(random.sample(s, 3))": "returns a score",
        "def select(s): return min(random.sample(range(len(s)), 3), key=lambda i: s[i])": "prefers low",
        "def select(s): return max(random.sample(range(len(s)), 3))": "no better than picking blindly",
        "def select(s):\n pool = random.sample(s, 3)\n return pool.index(max(pool))": "place in the *pool*",
        "def select(s): return random.randint(0, len(s))": "past the end",
        "def select(s): return max((0, 0), *[(s[i], i) for i in random.sample(range(len(s)), 3)])[1]": "is negative",
        "def select(s): return s.index(max(s))": "variety would vanish",
        "def crossover(a, b): return a[:2] + b[2:], b[:2] + a[2:]": "two children",
        "def crossover(a, b): return list(random.choice([a, b]))": "same few children",
        "def crossover(a, b): return random.sample(a + b, len(a))": "its own place",
        "def crossover(a, b):\n for i in range(len(a)): a[i] = random.choice([a[i], b[i]])\n return a": "a new list",
        "def mutate(g): return g": "about one flip",
        "def mutate(g): return [1 if random.random() < 1 / len(g) else bit for bit in g]": "never a 1 into a 0",
        "def mutate(g): return [random.choice([0, 1]) for bit in g]": "so many bits",
        "def mutate(g):\n g[random.randrange(len(g) - 1)] ^= 1\n return g": "can never change",
    },
}


def check(slug, answer):
    return act(get_lesson(slug).exercise, {}, {"code": HEADS[slug] + answer})


@pytest.mark.parametrize("slug", HEADS)
def test_right_answers_pass_and_the_starter_does_not(slug):
    assert [answer for answer in RIGHT[slug] if not check(slug, answer)["done"]] == []
    exercise = get_lesson(slug).exercise
    assert act(exercise, {}, {"code": exercise.starter})["reply"] in [each.reply for each in exercise.mistakes]


@pytest.mark.parametrize("slug", HEADS)
def test_each_wrong_answer_gets_its_reply_and_each_reply_has_its_answer(slug):
    states = {answer: check(slug, answer) for answer in WRONG[slug]}
    assert not any(state["done"] for state in states.values())
    assert {
        answer: state["reply"] for answer, state in states.items() if WRONG[slug][answer] not in state["reply"]
    } == {}
    assert {each.reply for each in get_lesson(slug).exercise.mistakes} <= {each["reply"] for each in states.values()}


def test_fractions_in_a_list_are_shown_rounded():
    assert check(RULES, RIGHT[RULES][2])["results"][3]["got"] == "[12, 0.995025]"


@pytest.mark.slow
@pytest.mark.parametrize(("slug", "place"), list(product([RULES, BUILD], range(3))))
def test_answers_that_behave_differently_see_the_usual_outcome_too(slug, place):
    lesson = get_lesson(slug)
    figures = figures_of(lesson, 0, lesson.exercise.made(check(slug, RIGHT[slug][place])))
    assert lesson.outcome(figures).confirms == lesson.outcomes[0].confirms
    assert min(figures.get("yours.score") or figures["yours.best"]) > 350


def test_the_treasures_are_as_the_prose_says():
    scripts = get_lesson(RULES).run.groups["zero"].script, get_lesson(BUILD).run.groups["engine"].script
    [(weights, values)] = {tuple(re.findall(r"S = \[(.*)\]", script)) for script in scripts}
    weights, values = (np.array(each.split(","), int) for each in (weights, values))
    best, loads = np.zeros(weights.sum() + 1, int), np.array([1] + [0] * weights.sum())
    for weight, value in zip(weights, values, strict=True):
        best[weight:] = np.maximum(best[weight:], best[:-weight] + value)
        loads[weight:] = loads[weight:] + loads[:-weight]
    assert (weights.sum(), values.sum(), best[200], best[800]) == (1364, 1704, 495, 1297)
    assert round(2**30 / loads[:201].sum(), -2) == 8600
    assert loads[:1001].sum() > 0.98 * 2**30
    assert (values > weights).sum() > 15


def test_orders_are_ahead_before_any_evolving():
    lesson = get_lesson(QUEENS)
    made = lesson.exercise.made({"code": lesson.exercise.solution})
    free, orders = (group.model_copy(update={"generations": 1}) for group in lesson.run.groups.values())
    scores = [
        [group.run("", seed, made).complete()["figures"]["best"] for seed in range(15)] for group in (free, orders)
    ]
    assert np.median(scores[1]) <= np.median(scores[0]) - 2


def test_the_program_to_take_home_evolves_a_row_of_ones(capsys):
    loop, last_line = re.findall(r"```python\n(.*?)```", (COURSE / f"14-{BUILD}.md").read_text(), re.DOTALL)
    state = random.getstate()
    for seed in range(16):
        random.seed(seed)
        exec(HEADS[BUILD] + loop + last_line, {})
    random.setstate(state)
    assert capsys.readouterr().out.count(str([1] * 20)) >= 15
