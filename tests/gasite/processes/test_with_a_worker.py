import json

from tests.support.site import evolve_json, gasite

SMALL = {"population": 20, "rows": 10}


def test_the_site_and_the_command_give_the_same_history_and_file(site, tmp_path):
    visitor = site.visitor()
    process = visitor.start(seed=5, generations=4)
    summary, expected = visitor.finished(process), evolve_json("tetris", 4, 5)
    assert (summary["history"], summary["best"]) == (expected["history"], expected["best"])
    gasite("evolve", "tetris", "--seed", 5, "--generations", 4, "--out", tmp_path / "out.json")
    assert visitor.get(f"{process}export.json").content == (tmp_path / "out.json").read_bytes()


def test_pausing_and_continuing_change_nothing(site):
    visitor = site.visitor()
    process = visitor.start(seed=2, generations=100_000, **SMALL)
    visitor.wait_until(process, lambda summary: summary["history"])
    visitor.submit(f"{process}pause/")
    paused = visitor.summary(process)
    assert paused["status"] == "paused"
    visitor.submit(f"{process}continue/", generations=3)
    assert (
        visitor.finished(process)["history"] == evolve_json("tetris", len(paused["history"]) + 3, 2, **SMALL)["history"]
    )


def test_a_copy_continues_as_the_original_would_and_leaves_it_alone(site):
    owner, other = site.visitor(), site.visitor()
    original = owner.start(seed=3, generations=2, **SMALL)
    before = owner.finished(original)
    copy = other.submit(f"{original}copy/").headers["Location"]
    other.submit(f"{copy}continue/", generations=2)
    assert other.finished(copy)["history"] == evolve_json("tetris", 4, 3, **SMALL)["history"]
    assert owner.summary(original) == before
    assert json.loads(owner.get(f"{original}export.json").text)["best"] == before["best"]


def test_many_processes_at_once_each_get_their_own_history(site):
    visitors = [site.visitor() for _ in range(6)]
    processes = [visitor.start(seed=9, generations=3) for visitor in visitors]
    expected = evolve_json("tetris", 3, 9)["history"]
    assert [visitor.finished(each)["history"] for visitor, each in zip(visitors, processes, strict=True)] == [
        expected
    ] * 6
