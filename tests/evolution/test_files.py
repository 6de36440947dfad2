import base64
import json
from contextlib import suppress
from functools import cache
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evolution import Change, InputError, Plan, evolve, shipped_strategies
from evolution.changes import Supplied
from evolution.files import (
    ProcessFile,
    ProcessReader,
    open_import,
    read_process,
    read_strategy,
    write_process,
    write_strategy,
)
from evolution.storage import json_stream, limits
from evolution.storage.packing import pack, unpack
from evolution.storage.saved import SavedGeneration

PLAIN = {"problem": "tetris", "settings": {"rows": 20}, "genes": {"height": -0.5, "holes": -1.2, "holes_exponent": 1.9}}


@cache
def sample(name="waves"):
    plan = Plan.create(name, settings={"population": 4} | ({"piece_limit": 20} if name == "tetris" else {}), seed=1)
    (first,) = evolve(plan, 1)
    mine = Supplied(name="Mine", genes=tuple(first.population.genes[0]))
    plan = plan.with_change(Change(generation=2, settings={"mutation_rate": 0.5}, supplied=(mine,)))
    return "".join(write_process(plan, map(SavedGeneration.of, evolve(plan, 3)), "Zoë's"))


def read_import(text):
    opened = open_import(BytesIO(text))
    if isinstance(opened, ProcessReader):
        unchecked = list(opened.unchecked_generations())
        return ProcessFile(opened.head.name, opened.head.plan, list(opened.head.checked(unchecked)))
    return opened


def with_contender(name="tetris", **fields):
    data = json.loads(sample(name))
    data["history"][-1]["contenders"][0] |= fields
    return json.dumps(data).encode()


def edited(**fields):
    return json.dumps(json.loads(sample()) | fields).encode()


def with_arrays(change, name="waves"):
    data = json.loads(sample(name))
    arrays = unpack(base64.b64decode(data["history"][1]["arrays"]))
    change(arrays)
    data["history"][1]["arrays"] = base64.b64encode(pack(arrays)).decode()
    return json.dumps(data).encode()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
)
def test_encoding_line_ends_and_formatting_change_nothing(encoding, monkeypatch):
    monkeypatch.setattr(json_stream, "CHUNK_BYTES", 7)  # so that chunks end inside characters
    text = json.dumps(json.loads(sample()), indent=3, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    file = read_import(text.encode(encoding))
    assert "".join(write_process(file.plan, file.generations, file.name)) == sample()


def test_strategy_files_carry_a_version_and_plain_ones_still_open():
    for strategy in shipped_strategies().values():
        text = write_strategy(strategy)
        assert json.loads(text)["version"] == 1
        assert read_import(text.encode()).to_json() == strategy.to_json()
    assert read_import(json.dumps(PLAIN).encode()).named_genes["holes_exponent"] == 1.9
    with pytest.raises(InputError, match="newer Evolution Lab"):
        read_strategy(json.dumps(PLAIN | {"version": 2}))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "is empty"),
        (lambda: sample().encode()[:-200], "cut short"),
        (lambda: b"\x89PNG\r\n", "not valid JSON"),
        (lambda: b'{"a":' + b"[" * 100_000, "nested too deeply"),
        (lambda: b"[1, 2]", "each is a JSON object"),
        (lambda: sample().encode() + b"{}", "not valid JSON"),
        (lambda: edited(history=None), "history: This should be a valid list"),
        (lambda: with_contender(play_off={"trials": 2, "mean": -1e308}), "too large to add up"),
        (lambda: with_contender(unseen={"trials": 2, "mean": 1e200}), "too large to add up"),
        (lambda: with_contender(unseen={"trials": 2, "tallies": {"pieces": 1e308}}), "tallies are too large"),
        (lambda: with_contender(play_off={"trials": 10**18}), "don't fit its number of trials"),
        (lambda: with_contender(play_off={"mean": -1e308}), "don't fit its number of trials"),
        (lambda: b'{"cells": []}', "neither an Evolution Lab process nor a strategy"),
        (lambda: json.dumps(PLAIN | {"format": "other"}).encode(), "not Evolution Lab's"),
        (lambda: json.dumps(PLAIN | {"problem": "chess"}).encode(), "no problem called 'chess'"),
        (lambda: edited(version=3), "newer Evolution Lab"),
        (lambda: edited(preset="\0"), "damaged character"),
        (lambda: edited(name="a\0"), "damaged character"),
        (lambda: json.dumps(PLAIN | {"Settings": {}}).encode(), "no key called 'Settings'. Did you mean 'settings'"),
        (lambda: json.dumps(PLAIN | {"setting": {}}).encode(), "no key called 'setting'"),
        (lambda: edited(seed=-1), "seed: This must be between"),
        (lambda: edited(history=json.loads(sample())["history"][1:]), "has generation 1 in its place"),
        (lambda: edited(changes=[{"generation": 1}] * 5001), "at most 5,000 changes"),
        (lambda: edited(changes=[{"generation": 1, "settings": {"elites": 1}}] * 101), "at most 100 times"),
        (lambda: with_arrays(lambda arrays: arrays.pop("crossed")), "Generation 1 .* 'crossed' is missing"),
        (lambda: with_arrays(lambda arrays: arrays["parents"].fill(4)), "parents that don't exist"),
        (lambda: with_arrays(lambda arrays: arrays["parents"].fill(-1)), "wrong number of parents"),
        (
            lambda: with_arrays(
                lambda arrays: arrays.update(
                    genes=arrays["genes"][::-1], mutated=arrays["genes"] ^ arrays["genes"][::-1] ^ arrays["mutated"]
                ),
                "cipher",
            ),
            "not the ones that its births give",
        ),
        (lambda: with_arrays(lambda arrays: arrays["genes"].fill(1e300)), "evolution keeps it between"),
        (lambda: with_arrays(lambda arrays: arrays["trial_scores"].fill(1e308)), "too large to add up"),
        (lambda: with_arrays(lambda arrays: arrays["trial_scores"].fill(np.nan)), "finite number"),
        (lambda: with_arrays(lambda arrays: arrays.update(pools=np.zeros((4, 2, 999), "int16"))), "'pools'"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        read_import(make())


@pytest.mark.parametrize(
    ("start", "filling", "most_read"),
    [
        (b"[", b"{},", 0.2),
        (b'{"history": [', b"{},", 0.2),
        (b'{"notes": [', b"{},", 2),
        (b'{"history": [{"contenders": [', b"[],", 2),
        (b'{"name": "', b"a,", 5),
        (b'{"name": "', b"a", 49),
    ],
)
def test_junk_is_refused_before_much_of_it_is_read(start, filling, most_read):
    file = BytesIO(start + filling * (60 * 10**6 // len(filling)))
    with pytest.raises(InputError):
        open_import(file)
    assert file.tell() < most_read * 10**6


def test_the_largest_seed_comes_back_exactly():
    assert read_process(edited(seed=2**63 - 1)).plan.seed == 2**63 - 1


@pytest.mark.parametrize(("number", "cause"), [(0, "score is not the one in that place"), (2, "doesn't belong")])
def test_an_edited_best_score_is_refused(number, cause):
    data = json.loads(sample())
    data["history"][number]["contenders"] = [data["history"][0]["contenders"][0] | {"training_score": -1e308}]
    with pytest.raises(InputError, match=cause):
        read_process(json.dumps(data).encode())


def test_a_small_file_that_would_unpack_into_a_vast_one_is_refused_unread():
    plan = Plan.create("bits", settings={"population": 1000, "length": 1000}, seed=1)
    history = [{"generation": number, "contenders": [], "arrays": ""} for number in range(220)]
    with pytest.raises(InputError, match="larger than the 200 MB"):
        read_import(edited(**plan.to_json(), history=history))


def test_the_command_line_resumes_a_process_that_is_too_large_for_the_site(monkeypatch):
    monkeypatch.setattr(limits, "MAX_STORED_BYTES", 100)
    assert len(read_process(sample().encode()).generations) == 3


def slots(data):
    """Every place in some JSON where a value sits."""
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from slots(data[key])


def read_and_use(text):
    with suppress(InputError):
        file = read_import(text)
        if isinstance(file, ProcessFile):
            json.loads("".join(write_process(file.plan, file.generations, file.name)))
            list(evolve(file.plan, 1, file.latest))


ODD = [None, True, -1, 0, 2, 0.5, 10**30, 10**400, 1e308, float("nan"), "", "x", "\ud800", [], {}, [[]], [0], {"a": 1}]


@settings(max_examples=400)
@given(
    st.sampled_from(["waves", "tetris", "cipher", "lines", "bits"]), st.randoms(use_true_random=False), st.booleans()
)
def test_any_value_anywhere_is_refused_or_gives_a_process_that_runs(name, random, as_strategy):
    data = json.loads(sample(name))
    data = data["best"] if as_strategy else data
    holder, key = random.choice(list(slots(data)))
    if random.random() < 0.2:
        del holder[key]
    else:
        holder[key] = random.choice(ODD)
    read_and_use(json.dumps(data).encode())


@settings(max_examples=300)
@given(st.integers(0, 10_000), st.binary(min_size=1, max_size=3))
def test_damage_to_the_arrays_is_refused_or_changes_nothing(at, noise):
    data = json.loads(sample())
    whole = base64.b64decode(data["history"][2]["arrays"])
    at %= len(whole)
    data["history"][2]["arrays"] = base64.b64encode(whole[:at] + noise + whole[at + len(noise) :]).decode()
    with suppress(InputError):
        file = read_import(json.dumps(data).encode())
        assert SavedGeneration.of(file.latest).arrays == whole


@given(st.sampled_from(["process", "strategy"]), st.sampled_from(["utf-8", "utf-16"]), st.floats(0, 1))
def test_a_file_cut_anywhere_is_refused(kind, encoding, share):
    text = sample() if kind == "process" else write_strategy(read_strategy(sample()))
    whole = text.rstrip().encode(encoding)
    with pytest.raises(InputError, match=r"cut short|is empty"):
        read_import(whole[: int(share * (len(whole) - 1))])


@settings(max_examples=200)
@given(st.booleans(), st.floats(0, 1), st.binary(max_size=3))
def test_any_bytes_anywhere_are_refused_or_give_a_process_that_runs(as_strategy, share, noise):
    whole = (write_strategy(read_strategy(sample())) if as_strategy else sample()).encode()
    at = int(share * len(whole))
    read_and_use(whole[:at] + noise + whole[at + 1 :])
