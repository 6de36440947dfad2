import html
import json
import re
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from django.test import Client
from hypothesis import assume, example, given
from hypothesis import strategies as st

from evolution import InputError, Strategy, score_here, shipped_strategies
from evolution.problems.tetris.explanations import explain_position
from evolution.problems.tetris.heuristics import HEURISTICS
from evolution.problems.tetris.positions import Position
from evolution.problems.tetris.rules import PIECES
from evolution.problems.tetris.settings import LOOK_AHEAD
from evolution.problems.tetris.terms import Term
from gasite.problems.tetris import records
from gasite.problems.tetris.links import RULES, read_link, shorter_board, under_rules, write_link
from gasite.problems.tetris.pictures import PICTURES
from gasite.problems.tetris.plots import plot
from gasite.problems.tetris.records import TABLES
from gasite.problems.tetris.templatetags.tetris import as_typed
from gasite.processes.models import Process
from gasite.strategies.models import Scoring, fingerprint
from tests.support.turns import take_all_turns

NUMBERS = st.floats(allow_nan=False, allow_infinity=False)


def tetris(genes, **settings):
    return Strategy.from_json({"problem": "tetris", "settings": settings, "genes": genes})


def shipped(name, **rules):
    return under_rules(shipped_strategies()[name], **rules)


def post_json(client, path, body):
    return client.post(path, json.dumps(body), content_type="application/json")


@pytest.mark.parametrize("name", HEURISTICS)
def test_each_picture_shows_what_the_real_player_counts(name):
    picture = PICTURES[name]
    board = picture.board[::-1]
    rows = [sum(1 << 3 * x for x, cell in enumerate(row) if cell == "#") for row in board]
    cells = sorted([x, y] for y, row in enumerate(board) for x, cell in enumerate(row) if cell == "o")
    strategy, piece = tetris({name: 1}, rows=len(board)), PIECES.index("I" if cells[0][0] == cells[-1][0] else "O")
    placements = explain_position(strategy.settings, strategy.genes, Position(np.array(rows)), piece)["placements"]
    assert [each["heuristics"][name] for each in placements if sorted(each["cells"]) == cells] == [picture.figure]
    if "stroke" in picture.working:
        assert picture.strokes.count("M") == picture.figure


def test_the_plotted_worth_of_a_term_is_what_the_player_adds_up(client):
    genes = {name: at - 7.5 for at, name in enumerate(HEURISTICS)}
    strategy = tetris(genes | {f"{name}_exponent": at / 4 - 0.5 for at, name in enumerate(HEURISTICS)}, rows=24)
    placements = post_json(client, "/tetris/why.json?seed=2&move=6", strategy.to_json()).json()["placements"]
    assert len(placements) >= 9
    for term in strategy.describe():
        amounts = np.array([each["heuristics"][term.name] for each in placements], float)
        assert term.worth(amounts) == pytest.approx([each["terms"][term.name] for each in placements])


@given(NUMBERS, NUMBERS)
@example(-1e308, 300)
@example(5e-324, -4)
@example(0, 1e300)
def test_any_term_has_a_curve_inside_its_plot(coefficient, exponent):
    drawn = plot(Term("holes", "", "", 0, coefficient, exponent))
    points = np.array([point.split(",") for point in drawn.curve.split()], float)
    assert drawn.low < drawn.high
    assert ((points >= 0) & (points <= 100)).all()


@given(st.dictionaries(st.sampled_from(list(HEURISTICS)), st.tuples(NUMBERS, NUMBERS), min_size=1), st.integers(6, 24))
def test_a_link_carries_a_strategy_exactly(terms, rows):
    genes = {name + end: value for name in terms for end, value in zip(("", "_exponent"), terms[name], strict=True)}
    strategy = tetris(genes, rows=rows, measure="lines", piece_limit=77, look_ahead=list(LOOK_AHEAD)[rows % 3])
    assert read_link(dict(parse_qsl(write_link(strategy)))).to_json() == strategy.to_json()


def test_numbers_are_read_as_people_type_them():
    genes = {"Holes": " −.5 ", "holes_exponent": "", "lines": "+2", "wells": "–0,125"}
    meant = tetris({"holes": -0.5, "lines": 2, "wells": -0.125}, rows=12, measure="lines")
    assert read_link(genes | {"rows": " 12", "measure": "Lines"}).to_json() == meant.to_json()


@given(NUMBERS, st.sampled_from(".,"))
def test_a_field_is_read_as_it_is_shown_with_either_decimal_mark(number, mark):
    assume(mark == "." or len(as_typed(number).partition(".")[2]) != 3)  # 1,125 could be thousands
    assert read_link({"holes": as_typed(number).replace(".", mark)}).named_genes["holes"] == number


@given(st.dictionaries(st.sampled_from([*RULES, "holes", "holes_exponent"]) | st.text(), st.text() | NUMBERS.map(str)))
def test_any_link_gives_a_strategy_or_a_reason(query):
    with suppress(InputError):
        assert np.isfinite(read_link(query).genes).all()


@pytest.mark.parametrize(
    ("fields", "at_fault", "reason"),
    [
        ({"holes": "-1,250"}, "holes", "-1250 or -1.250"),
        ({"holes": "1,2,3"}, "holes", "written like -0.5"),
        ({"holes": ""}, "holes", "must be a number"),
        ({"holes": "1", "holes_exponent": "inf"}, "holes_exponent", "must be a number"),
        ({"holes": "1", "rows": "25"}, "rows", "between 6 and 24"),
        ({"hole": "many"}, "", "Did you mean 'holes'"),
        ({"rows": "20"}, "heuristics", "at least one heuristic"),
    ],
)
def test_the_workshop_names_the_field_at_fault(client, fields, at_fault, reason):
    assert reason in client.post("/tetris/workshop/draft.json", fields).json()["errors"][at_fault]


def test_a_shared_link_opens_whatever_was_added_to_it_on_the_way(client):
    page = client.get("/tetris/workshop/?holes=-2&rows=&utm_source=mail&authuser=0")
    assert page.context["strategy"].named_genes == {"holes": -2, "holes_exponent": 1}


def test_the_workshop_starts_from_any_tetris_strategy_and_from_no_other(client):
    link = dict(parse_qsl(urlsplit(client.get("/tetris/workshop/?from=bcts").url).query))
    assert read_link(link).named_genes == shipped_strategies()["bcts"].named_genes
    for path in ("workshop/?from=gap-winner", "duel/?left=gap-winner"):
        assert "not Tetris" in client.get(f"/tetris/{path}").text


def test_a_race_shows_each_sides_own_game_on_the_same_pieces(client):
    rivals = {"left": shipped("lee", rows=6, measure="lines"), "right": shipped("dt-10", rows=6, measure="lines")}
    games = {side: strategy.frames(4, 0, 10**4) for side, strategy in rivals.items()}
    short, long = games["left"]["total"], games["right"]["total"]
    assert 5 < short < long - 5
    pair = {side: strategy.to_json() for side, strategy in rivals.items()}
    duel = post_json(client, f"/tetris/duel/frames.json?seed=4&start={short - 2}&count=5", pair).json()
    *_, before_last, last = games["left"]["frames"]
    assert [frame["left"] for frame in duel["frames"]] == [before_last, last, *[last | {"out": True}] * 3]
    assert [frame["right"] for frame in duel["frames"]] == games["right"]["frames"][short - 2 : short + 3]
    assert duel["frames"][1]["right"]["piece"] == last["piece"]
    assert duel["total"] == long
    assert duel["result"] == f"DT-10 wins, by {games['right']['score']:.0f} lines to {games['left']['score']:.0f}."
    twins = {"left": pair["left"], "right": pair["left"]}
    assert "A draw" in post_json(client, "/tetris/duel/frames.json", twins).json()["result"]


def test_a_design_races_without_being_saved(client):
    design = tetris({"height": -0.25, "holes": -1e22, "holes_exponent": 1.5})
    duel = client.get("/tetris/duel/", {"left": write_link(design), "rows": 8})
    rival = duel.context["rivals"]["left"]
    assert rival.strategy.named_genes == design.named_genes
    assert rival.strategy.settings.rows == 8
    assert duel.context["choices"]["From this link"] == {write_link(design): "Unsaved strategy"}
    assert client.get(rival.url).context["strategy"].named_genes == design.named_genes
    assert client.get("/tetris/duel/", {"left": "holes=many"}).status_code == 400


def test_a_design_races_under_its_own_rules(client):
    duel = client.get("/tetris/duel/", {"left": "holes=-1&rows=7&measure=points&piece_limit=50"})
    for rival in duel.context["rivals"].values():
        assert [getattr(rival.strategy.settings, name) for name in RULES] == [7, "points", 50, "none"]


def test_a_game_that_the_piece_limit_stopped_does_not_lose(client):
    def result(left, right, seed):
        pair = {"left": left.to_json(), "right": right.to_json()}
        return post_json(client, f"/tetris/duel/frames.json?seed={seed}&count=1", pair).json()["result"]

    strong = [shipped(name, rows=20, measure="lines", piece_limit=1000) for name in ("dellacherie", "champion")]
    seed = next(seed for seed in range(20) if len({each.replay(seed)["score"] for each in strong}) == 2)
    assert result(*strong, seed) == "No winner: both reached the limit of 1,000 pieces."
    weak, stopped = shipped("lee", rows=6, measure="lines"), shipped("champion", measure="lines", piece_limit=1)
    assert "but the limit of 1 pieces stopped" in result(weak, stopped, 4)
    assert "wins, by" in result(weak, strong[1], 4)


def test_the_workshops_actions_take_its_form(client):
    form = {"holes": "-0,75", "rows": "7", "measure": "lines"}
    meant = read_link(form)
    client.post("/tetris/workshop/score/", form | {"trials": 100})
    assert Scoring.objects.get().fingerprint == fingerprint(meant)
    saved = client.post("/tetris/workshop/save/", form | {"name": "A"}, follow=True)
    assert fingerprint(saved.context["strategy"]) == fingerprint(meant)
    added = client.post("/tetris/workshop/add/", form | {"name": "A", "process": ""}, follow=True)
    assert added.context["process"].plan.supplied(0)[0].genes == (-0.75, 1)
    assert client.post("/tetris/workshop/score/", {"holes": "lots"}).status_code == 400


def test_the_workshop_opens_with_the_mistakes_that_its_address_holds(client):
    page = client.get("/tetris/workshop/?holes=lots&height=-2&height_exponent=x&rows=99").text
    assert all(f'value="{typed}"' in page for typed in ("lots", "-2", "x", "99"))
    for query in ("hole=1", "holes=1&measure=goals", "holes=1&piece_limit=0"):
        assert client.get(f"/tetris/workshop/?{query}").status_code == 400


def test_a_shorter_board_is_always_shorter_and_allowed():
    assert [shorter_board(rows) for rows in (24, 12, 11, 10, 7, 6)] == [10, 10, 9, 8, 6, None]


def test_a_process_whose_best_reaches_the_limit_says_so_and_goes_on_with_a_shorter_board(client):
    fields = {"problem": "tetris", "population": 10, "generations": 1, "piece_limit": 12, "trials": 5, "seed": 1}
    page = client.post("/processes/", fields).url
    take_all_turns()
    assert "3 of 3 games reached the limit of 12 pieces" in client.get(page).text
    pk = page.split("/")[2]
    copy = Client().post(f"/tetris/shorten/{pk}/").url
    assert (copy != page, Process.objects.get(pk=pk).plan.changes) == (True, ())
    assert client.post(f"/tetris/shorten/{pk}/").url == page
    process = Process.objects.get(pk=pk)
    assert (process.running, [process.plan.stage(number).settings.rows for number in (0, 1)]) == (True, [20, 10])


def test_every_shipped_strategy_is_in_a_table_and_has_records_for_its_present_genes():
    shipped_names = {name for name, each in shipped_strategies().items() if each.problem.name == "tetris"}
    assert {name for table in TABLES.values() for name in table.names} == shipped_names
    for table in TABLES.values():
        assert table.measured().keys() == set(table.names), "Run python -m scripts.measure-hall-of-fame NAME"
        assert {record.trials for record in table.measured().values()} == {table.games}


@pytest.mark.parametrize("key", TABLES)
def test_the_cheapest_record_is_reproduced_exactly(key):
    assert TABLES[key].measure("lee") == json.loads(records.FILE.read_bytes())[key]["lee"]


def test_the_four_line_champion_makes_two_fifths_of_its_lines_in_fours():
    fours = TABLES["fours"].measured()["champion-fours"].tallies
    assert 4 * fours["tetrises"] >= 0.4 * fours["lines"]


@pytest.mark.parametrize("key", ["none", "preview"])
def test_a_visitor_measures_every_entrant_of_a_table_on_the_same_few_new_games(client, key):
    table = TABLES[key]
    client.post("/tetris/hall-of-fame/measure/", {"table": key})
    waiting = client.post("/tetris/hall-of-fame/measure/", {"table": key}, follow=True)
    assert Scoring.objects.count() == len(table.names)
    ((trials, seed),) = set(Scoring.objects.values_list("trials", "seed"))
    assert trials == table.quick_games
    assert waiting.text.count('hx-trigger="every') == 1

    lee = table.entrants["lee"]
    for other in Scoring.objects.exclude(fingerprint=fingerprint(lee)):
        other.stop()
    take_all_turns()
    page = client.get("/tetris/hall-of-fame/")
    measured = page.context["sections"][list(TABLES).index(key)]["rows"][-1]["scoring"].record
    assert measured.mean == pytest.approx(score_here(lee.trials(trials, seed))["score"].mean())
    assert 'hx-trigger="every' not in page.text
    assert "Yours" not in Client().get("/tetris/hall-of-fame/").text
    assert "Did you mean" in client.post("/tetris/hall-of-fame/measure/", {"table": "previews"}).text


def test_the_hall_of_fames_links_keep_the_rules_of_their_table(client):
    page = client.get("/tetris/hall-of-fame/").text
    watch, edit, duel = map(html.unescape, re.findall(r'href="([^"]*=preview[^"]*=lee)"', page))
    lee = TABLES["preview"].entrants["lee"]
    assert client.get(watch).context["strategy"].to_json() == lee.to_json()
    assert fingerprint(client.get(edit, follow=True).context["strategy"]) == fingerprint(lee)
    assert fingerprint(client.get(duel, follow=True).context["rivals"]["right"].strategy) == fingerprint(lee)
    assert shipped_strategies()["lee"].settings.look_ahead == "none"


def test_each_rival_looks_ahead_as_its_strategy_does_unless_told_otherwise(client):
    def look_aheads(**query):
        rivals = client.get("/tetris/duel/", {"left": "holes=-1&look_ahead=preview", "right": "champion-ahead"} | query)
        return [rival.strategy.settings.look_ahead for rival in rivals.context["rivals"].values()]

    assert look_aheads() == look_aheads(left_look_ahead="") == ["preview", "average"]
    assert look_aheads(left_look_ahead="average", right_look_ahead="none") == ["average", "none"]
    assert client.get("/tetris/duel/?left=lee&left_look_ahead=far").status_code == 400


def test_a_race_of_fixed_length_gives_both_scores(client):
    fours, lee = (TABLES["fours"].entrants[name] for name in ("champion-fours", "lee"))
    duel = post_json(
        client, "/tetris/duel/frames.json?seed=1&count=1", {"left": lee.to_json(), "right": fours.to_json()}
    )
    assert duel.json()["result"].startswith(f"Both reached the limit of 500 pieces: {fours.title} with")


def test_a_process_that_plays_for_fours_shows_their_share_and_is_not_sent_to_a_shorter_board(client):
    fields = {"problem": "tetris", "preset": "four_lines", "population": 10, "generations": 1, "piece_limit": 12}
    page = client.post("/processes/", fields | {"seed": 1}).url
    take_all_turns()
    assert "of its lines came four at once" in client.get(page).text
    assert "Continue on 10 rows" not in client.get(page).text


def test_a_link_to_the_duels_earlier_address_keeps_its_rivals_and_rules(client):
    duel = client.get("/tetris/race/?left=lee&right=bcts&rows=6", follow=True)
    assert [rival.key for rival in duel.context["rivals"].values()] == ["lee", "bcts"]
    assert duel.context["rules"].rows == 6
