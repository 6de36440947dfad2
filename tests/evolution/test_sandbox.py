import os
import socket
import subprocess
import sys
import time

import psutil
import pytest

from evolution.sandbox import OverrunError, Program, ScriptError, UnavailableError, cpu_time, evaluate, time_budget


def failure(body, seconds=0.2):
    with pytest.raises(ScriptError) as caught:
        Program(f"weights = [1]\ndef f():\n    {body}\n").call("f", seconds=seconds)
    return caught.value


def test_a_call_gives_its_value_and_what_it_printed():
    assert Program("def f(a, b):\n    print('sum', a + b)\n    return a, {b}").call("f", 1, 2) == ([1, [2]], "sum 3\n")


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("return 1 / 0", 3, "divide by"),
        ("return 1.5 ^ 2", 3, "written **"),
        ("return weights[1]", 3, "count from 0"),
        ("return weigths", 3, "Did you mean 'weights'?"),
        ("return math.pi", 3, "import math"),
        ("return 1 +* 2", 3, "SyntaxError"),
        ("import numpy", 3, "not NumPy"),
        ("place_of = weights.index", 3, "write a lambda"),
        ("return sorted(weights,\n        key=weights.index) + 1", 3, "TypeError"),
        ("max(weights, key=weights.index)\n    while True: pass", 4, "never ends"),
        ("return max(weights, key=weights.index) +* 2", 3, "SyntaxError"),
        ("return [1].push(2)", 3, "no attribute 'push'"),
        ("return [i for i in len('cat')]", 3, "write range(n)"),
        ("return ['cat'[i] for i in 'cat']", 3, "range(len(x))"),
        ("return true", 3, "Write True"),
        ("return 1 in weights.append(1)", 3, "what append, sort"),
        ("import random; return random.random < 1", 3, "needs brackets"),
        ("del weights[0]\n    del weights[0]", 4, "IndexError"),
        ("del weights", 3, "lacks the 'del' statement"),
        ("yield 1", 3, "lacks yield"),
        ("return f()", 3, "keeps calling itself"),
        ("return [0] * 10**9", 3, "too much memory"),
        ("return 9**9**9", 3, "too much memory"),
        ("raise SystemExit", 3, "SystemExit"),
        ("raise KeyboardInterrupt", 3, "KeyboardInterrupt"),
        ("raise ValueError('x' * 10**6)", 3, "xxx"),
        ("import os; return os.environ", 3, "no files, network or environment"),
        ("import random; return random.Random().random()", 3, "need a seed"),
        ("import random; random.seed(); return random.random()", 3, "need a seed"),
        ("return '\0'", 3, "isn't text"),
        ("while True: pass", 3, "never ends"),
        ("n = 0\n    while n < 50: n += 1\n    while(n): pass", 5, "never ends"),
        ("while True:\n        n = 0\n        while n < 50: n += 1", 3, "never ends"),
        ("n = 0\n    while n < 50:\n        while n < 9: pass", 5, "never ends"),
        ("return g()\ndef g():\n    while True: pass", 5, "never ends"),
        ("while False: pass\n    for _ in range(10**12): pass", 2, "never ends"),
        ("try:\n        while True: pass\n    except BaseException: return 1", 2, "never ends"),
        ("return 'x' * 10**6", 2, "too large"),
        ("return 10**5000", 2, ""),
        ("weights.append(weights); return weights", 2, "Circular"),
        ("x = []\n    for _ in range(5000): x = [x]\n    return x", 2, ""),
        ("x = []\n    for _ in range(60): x = [x, x]\n    return x", 2, ""),
    ],
)
def test_a_failure_names_its_line_in_few_words(body, line, words):
    error = failure(body)
    assert (error.line, words in error.reason, len(str(error)) < 500) == (line, True, True), error


@pytest.mark.parametrize(
    "expression",
    [
        "sorted([2, 1, 3], key=row.index)",
        "max(range(3), key=row.__getitem__)",
        "['é', max(ages, key=ages.get), min(ages, key=(ages | {'Al': 1}).get), 'key=row.index)']",
        "row.sort(key=sorted(row, key=[2, 3, 1].index).index) or row",
        "list(filter(row.__contains__, map(ages.get, ['Al', 'Cy'], [0, 3])))",
        "sorted(['b', 'C', 'a'], key=str.lower)",
        "max('hello', key=(Counter(\n'hello')).get)",
        "f'{max(row, key=row.index)}'",
        "dict(key=Shelf().count)",
        "max(row, key=Shelf().index)",
    ],
)
def test_a_method_can_be_handed_over_as_in_python(expression):
    source = f"""
from collections import Counter
row, ages = [3, 1, 2], {{'Al': 9, 'Bo': 2}}
class Shelf:
    count = 4
    def index(self, x): return -x
def f(): return {expression}
"""
    exec(source, in_python := {})
    assert Program(source).call("f").value == in_python["f"]()


def test_items_can_be_deleted_as_in_python():
    source = """
def f():
    row, table = list(range(9)), {"é": [1, 2], (1, 2): 3}
    del row[0]; del row[-2:]
    if row: del row[max(row[:2], key=row.index)]
    del table["é"][
        0]
    del table[1, 2]
    return row, table
"""
    assert Program(source).call("f").value == [[1, 2, 4, 5, 6], {"é": [2]}]


@pytest.mark.parametrize("deep", ["1+" * 9000 + "1", "-" * 9000 + "1", "(" * 9000], ids=["sum", "signs", "brackets"])
def test_a_source_too_deep_to_rewrite_is_refused(deep):
    with pytest.raises(ScriptError):
        Program(f"def f():\n    del f[0]\n    return {deep}").call("f")


def test_endless_printing_is_stopped_and_its_start_is_kept():
    error = failure("while True: print('x' * 1000)", seconds=1)
    assert "printed too much" in error.reason
    assert 1000 < len(error.printed) <= 10_001


def test_a_long_source_is_refused():
    with pytest.raises(ScriptError, match="at most 20,000 characters"):
        Program("#" * 20_001)


def test_no_file_is_read_or_written(tmp_path):
    (old := tmp_path / "old.py").write_text("secret = 1")
    for body in [
        f"return open({str(old)!r}).read()",
        f"open({str(tmp_path / 'new')!r}, 'w').write('x')",
        f"import pathlib; pathlib.Path({str(old)!r}).unlink()",
        f"import os; return os.listdir({str(tmp_path)!r})",
    ]:
        assert "no files" in failure(body).reason
    assert list(tmp_path.iterdir()) == [old]


def test_no_server_is_reached():
    with socket.create_server(("127.0.0.1", 0)) as server:
        host, port = server.getsockname()
        failure(f"import socket; socket.create_connection(({host!r}, {port}))")
        failure(f"import urllib.request; urllib.request.urlopen('http://{host}:{port}/')")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_call_depends_only_on_its_arguments_and_its_seed():
    source = """
import random, time
seen, offset, own = [], random.random(), random.Random(1)
def f(x, also_seen=[]):
    seen.append(x)
    also_seen.append(x)
    return [seen, also_seen, offset, random.random(), time.time(), time.process_time(), hash("a"), own.random()]
"""
    together = Program(source).call_each("f", [[x] for x in range(30)], range(30))
    assert together == [Program(source).call("f", x, seed=x).value for x in range(30)]
    assert len({each[3] for each in together}) == 30


@pytest.mark.parametrize(
    "body", ["return id([])", "import decimal; decimal.getcontext().prec += 1; return decimal.getcontext().prec"]
)
def test_nor_on_what_an_interpreter_keeps(body):
    assert len(set(Program(f"def f():\n    {body}").call_each("f", [[]] * 20, [0] * 20))) == 1


def test_alphabets_can_be_imported_in_any_number_of_calls():
    program = Program("import string\ndef f(): return string.digits")
    assert set(program.call_each("f", [[]] * 5000, [0] * 5000)) == {"0123456789"}


def test_the_time_limit_is_each_calls_own():
    program = Program("def f(n):\n    return sum(i for i in range(n))")
    calls = [[1]] * 10 + [[100_000]] * 40
    assert len(program.call_each("f", calls, range(50), seconds=0.1)) == 50
    with pytest.raises(OverrunError):
        program.call_each("f", [[1], [1], [10**9]], range(3), seconds=0.1)


def test_the_sandboxs_time_counts_as_the_threads():
    before, own_before = cpu_time(), time.thread_time()
    failure("while True: pass", seconds=0.3)
    assert cpu_time() - before > 0.25 > time.thread_time() - own_before


def test_a_budget_cuts_a_call_short_without_blaming_the_script():
    program = Program("def f():\n    while True: pass")
    with time_budget(0.1, "No time."), pytest.raises(UnavailableError, match="No time"):
        program.call("f", seconds=60)


def test_an_expression_is_worked_out_for_each_row():
    assert evaluate("a + sqrt(b) if a else max(b, 1)", {"a": [1, 0], "b": [4, 9]}) == [3, 9]
    with pytest.raises(ScriptError, match="Nothing is called 'c'"):
        evaluate("c", {"a": [1]})


@pytest.mark.slow
@pytest.mark.parametrize("body", ["pass", "while True: pass"])
def test_its_processes_end_with_a_parent_that_is_killed(body):
    code = f"""
from evolution.sandbox import Program
Program("def f(): pass").call("f")
print(flush=True)
Program("def f():\\n {body}").call("f")
input()
"""
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children()
        parent.kill()
    assert children
    _, alive = psutil.wait_procs(children, timeout=10)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)


def test_a_process_that_was_killed_from_outside_is_replaced():
    program = Program("def f(): return 1")
    program.call("f")
    for child in psutil.Process(os.getpid()).children():
        if child.name() == "monty":
            child.kill()
    assert program.call("f").value == 1


def test_each_call_gets_its_own_copy_of_a_shared_list():
    program = Program("def take(scores, place):\n    return [scores.pop(place), len(scores)]")
    for _ in range(2):  # the second time, all go in one group
        assert program.call_each("take", [[0], [0], [2]], [0] * 3, shared=[[5, 6, 7]]) == [[5, 2], [5, 2], [7, 2]]
