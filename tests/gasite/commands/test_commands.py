import json
import os
import re
import signal
import statistics
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command, get_commands

from evolution import Process
from evolution.storage.saved import SavedGeneration
from tests.support.site import GASITE, ROOT, evolve_json, gasite, gasite_json, wait_for

SMALL = ["--set", "population=16", "--set", "rows=10"]
STRATEGY = {"problem": "tetris", "genes": {"height": -0.5, "bumpiness": -0.15, "holes": -1.2, "holes_exponent": 1.9}}


@pytest.fixture
def run(capsys):
    def command(*arguments):
        call_command(*map(str, arguments))
        return capsys.readouterr().out

    return command


def test_five_generations_and_five_more_in_a_new_interpreter_equal_ten(tmp_path):
    half, whole = tmp_path / "half.json", tmp_path / "whole.json"
    gasite("evolve", "tetris", *SMALL, "--seed", 8, "--generations", 5, "--out", half)
    resumed = gasite_json("evolve", "--resume", half, "--generations", 5, "--out", half)
    direct = gasite_json("evolve", "tetris", *SMALL, "--seed", 8, "--generations", 10, "--out", whole)
    assert [row["generation"] for row in resumed["history"]] == list(range(10))
    assert (resumed["history"], resumed["best"]) == (direct["history"], direct["best"])
    assert half.read_bytes() == whole.read_bytes()


def test_a_truncated_file_is_a_plain_error_and_changes_nothing(tmp_path, run):
    good, cut = tmp_path / "good.json", tmp_path / "cut.json"
    run("evolve", "tetris", *SMALL, "--generations", 2, "--out", good)
    before = good.read_bytes()
    cut.write_bytes(before[:-200])
    result = gasite("evolve", "--resume", cut, "--out", good)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert result.stderr.startswith("gasite evolve: error: This is not valid JSON; it may be cut short")
    assert good.read_bytes() == before
    assert sorted(tmp_path.iterdir()) == [cut, good]


@pytest.mark.unix
def test_ctrl_c_saves_the_generations_so_far(tmp_path):
    out = tmp_path / "out.json"
    arguments = ["evolve", "tetris", *SMALL, "--seed", "1", "--generations", "100000", "--out", out]
    with subprocess.Popen(
        [*GASITE, *arguments],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        wait_for(lambda: any(path.stat().st_size for path in tmp_path.iterdir()))
        command.send_signal(signal.SIGINT)
        assert "They are saved" in command.stderr.read()
    history = gasite_json("evolve", "--resume", out, "--generations", 1)["history"]
    assert history == evolve_json("tetris", len(history), 1, population=16, rows=10)["history"]


def test_ctrl_c_while_a_generation_is_being_written_loses_nothing(tmp_path, run, monkeypatch, request):
    def interrupted(generation, pack=SavedGeneration.of):
        if generation.population.number == 2:
            signal.raise_signal(signal.SIGINT)
        return pack(generation)

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a test run in the background ignores it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, usual))
    monkeypatch.setattr(SavedGeneration, "of", interrupted)
    with pytest.raises(CommandError, match="Stopped after 3 generations"):
        run("evolve", "bits", "--out", tmp_path / "out.json")
    assert len(Process.load(tmp_path / "out.json")) == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_score_and_replay_agree_however_the_file_was_saved(tmp_path, run, encoding):
    file = tmp_path / "strategy.json"
    file.write_text(json.dumps(STRATEGY, indent=2), encoding, newline="\r\n")
    scored = json.loads(run("score", file, "--trials", 6, "--seed", 3, "--set", "rows=10", "--json"))
    replay = json.loads(run("replay", file, "--seed", 3, "--set", "rows=10", "--json"))
    assert scored["mean"] == pytest.approx(statistics.mean(scored["scores"]))
    assert scored["standard_error"] == pytest.approx(statistics.stdev(scored["scores"]) / 6**0.5)
    assert replay["score"] == scored["scores"][0] == sum([0, 40, 100, 300, 1200][m["lines"]] for m in replay["moves"])
    assert scored["pieces"] > len(replay["moves"])


def test_the_best_of_a_process_file_can_be_scored(tmp_path, run):
    best = json.loads(run("evolve", "tetris", *SMALL, "--generations", 2, "--json", "--out", tmp_path / "process.json"))
    (tmp_path / "best.json").write_text(json.dumps(best["best"]))
    assert run("score", tmp_path / "process.json") == run("score", tmp_path / "best.json")


def test_the_number_of_trials_may_be_given_as_a_setting(run):
    assert "over 3 games" in run("score", "lee", "--set", "trials=3", "--set", "rows=8")


def test_many_genes_are_printed_side_by_side_under_a_history_that_ends_with_the_last_generation(run):
    history, genes = run("evolve", "bits", "--generations", 100).split("Best strategy")
    assert history.split()[-4] == "99"
    assert (genes.count("bit"), genes.count("\n")) == (50, 9)


def test_plain_output_names_the_seed_and_the_unseen_score(run):
    text = run("evolve", "tetris", *SMALL, "--generations", 2, "--seed", 77)
    assert "seed 77" in text
    assert "unseen games" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("evolve", "Name a problem"),
        ("evolve tetriss", "Did you mean 'tetris'"),
        ("evolve tetris --preset nope", "no preset called 'nope'"),
        ("evolve tetris --set populaton=5", "Did you mean 'population'"),
        ("evolve tetris --set population", "should be NAME=VALUE"),
        ("evolve tetris --set mutation=flip", "doesn't suit"),
        ("evolve tetris --set population=10000 --set trials=10000", "at most 1,000,000"),
        ("evolve tetris --generations 0", "between 1 and"),
        ("evolve tetris --seed -1", "between 0 and"),
        ("evolve tetris --out missing/folder/out.json", "folder that exists"),
        ("evolve --resume missing.json", "missing.json: No such file"),
        ("evolve tetris --resume missing.json", "leave them out"),
        ("score nobody", "neither a file nor a shipped strategy"),
        ("score lee --trials 10001", "between 1 and 10,000"),
        ("score lee --trials 0", "between 1 and 10,000"),
        ("replay lee --set rows=5", "between 6 and 24"),
    ],
)
def test_bad_input_names_its_cause(run, arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments.split())


@pytest.mark.parametrize("arguments", [[], ["--help"], ["help"]])
def test_a_newcomer_is_shown_our_own_commands(arguments):
    listed = re.findall(r"^  (\w+) ", gasite(*arguments).stdout, re.MULTILINE)
    ours = {name for name, app in get_commands().items() if app.startswith("gasite.")}
    assert set(listed) == ours - {"web"}  # which only `serve` starts


def test_the_version_is_the_changelogs_newest():
    newest = re.search(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.MULTILINE)[1]
    assert gasite("--version").stdout == f"Evolution Lab {newest}\n"


def test_the_library_needs_neither_django_nor_celery():
    code = "import evolution, sys; next(evolution.evolve(evolution.Plan.create('tetris'), 1)); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"django", "celery", "evolution.engine"} & set(loaded) == {"evolution.engine"}


@pytest.mark.parametrize("command", ["score", "replay"])
def test_a_key_that_gives_no_english_draws_a_caution(command, tmp_path, capsys):
    file = tmp_path / "random-keys.json"
    Process.create("cipher", settings={"population": 4}, seed=1).evolve(1).save(file)
    call_command(command, str(file), "--json")
    printed = capsys.readouterr()
    assert "isn't like ordinary English" in printed.err
    assert json.loads(printed.out)


def test_output_that_is_sent_to_a_file_on_windows_keeps_every_character():
    as_on_windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    script = 'code="""Ones → λ"""\ngenome = bits(4)\ndef score(genes):\n    return sum(genes)'
    arguments = ["experiment", "custom", "--set", script, "--repeats=2", "--generations=1", "--vary=elites=0,1"]
    result = gasite(*arguments, env=as_on_windows, encoding="utf-8")
    assert "Ones → λ" in result.stdout, result.stderr


def test_a_pair_gives_a_front_whose_strategies_score_what_it_says(tmp_path, run):
    reward = "reward=score, -abs(score - 10)"
    arguments = ["evolve", "bits", "--set", reward, "--seed", 1, "--generations", 5]
    result = json.loads(run(*arguments, "--json"))
    assert len(result["front"]) > 1
    assert all("hypervolume" in row for row in result["history"])
    for each in result["front"]:
        (file := tmp_path / "one.json").write_text(json.dumps(result["best"] | {"genes": each["genes"]}))
        scored = json.loads(run("score", file, "--json"))
        assert [scored["mean"], scored["second_score"]] == each["scores"]
    assert f"The front has {len(result['front'])} strategies" in run(*arguments)


def test_a_setting_can_come_from_a_file(run, tmp_path):
    table = tmp_path / "places.csv"
    table.write_text("x,y\n0,0\n3,4\n3,0\n0,4", encoding="utf-8-sig")
    arguments = ("evolve", "salesperson", "--preset=classic", "--seed=1", "--generations=1", "--json")
    assert json.loads(run(*arguments, f"--set-file=places={table}"))["best_score"] == 14
    with pytest.raises(CommandError, match=r"missing\.csv: No such file"):
        run(*arguments, f"--set-file=places={tmp_path / 'missing.csv'}")


def test_a_file_s_name_given_to_set_gets_a_pointer_to_set_file(tmp_path, run):
    (table := tmp_path / "towns.csv").write_text("Town,x,y\nAyr,0,0\nBath,0,1\nCork,1,1\nDerby,1,0")
    with pytest.raises(CommandError, match="write --set-file places="):
        run("evolve", "salesperson", "--set", f"places={table}")
    assert re.search(r"stop\d +Bath", run("evolve", "salesperson", "--set-file", f"places={table}", "--generations", 1))
