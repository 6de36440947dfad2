import pytest

from evolution import Change, InputError, Plan, Strategy


def test_a_small_population_shrinks_only_the_settings_that_were_not_given():
    settings = Plan.create("tetris", settings={"population": 2}).settings
    assert (settings.elites, settings.pool_size) == (1, 2)
    with pytest.raises(InputError, match="elites: This must be less than the population"):
        Plan.create("tetris", settings={"population": 2, "elites": 2})


def test_a_given_setting_is_left_out_of_the_schedule():
    assert len({stage.settings.rows for stage in Plan.create("tetris", "expert").stages}) > 1
    assert {stage.settings.rows for stage in Plan.create("tetris", "expert", {"rows": 7}).stages} == {7}


def test_a_change_may_not_alter_which_genes_there_are():
    with pytest.raises(InputError, match="can't change which genes"):
        Plan.create("tetris").with_change(Change(generation=3, settings={"heuristics": ["holes"]}))


def test_a_strategy_that_breaks_a_limit_between_genes_is_refused():
    sharp = Strategy.from_json(
        {"problem": "waves", "genes": {"length": 110, "height": 150, "v_shift": 200, "h_shift": 1}}
    )
    with pytest.raises(InputError, match="breaks a limit"):
        Plan.create("waves").with_strategy(0, sharp)
