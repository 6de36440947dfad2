"""Django's own queries are the oracle."""

import pytest
from django.db.models import F

from gasite.prepared import ARGUMENT, SECOND_ARGUMENT, Prepared, PreparedObjects
from gasite.processes.models import Process
from gasite.work import turns
from gasite.work.models import Job
from tests.support.turns import claim_next

pytestmark = pytest.mark.django_db

WITH_RELATIVES = Process.objects.select_related("best", "owner")


def values_of(instance):
    return {field.attname: getattr(instance, field.attname) for field in instance._meta.concrete_fields}


@pytest.fixture
def pk(client):
    return client.post("/processes/", {"problem": "bits", "seed": 1}).url.split("/")[2]


def test_an_object_and_its_relatives_come_in_one_query_as_django_gives_them(pk, django_assert_num_queries):
    turns.take_turn(claim_next())
    expected, prepared = WITH_RELATIVES.get(pk=pk), PreparedObjects(WITH_RELATIVES.filter(pk=ARGUMENT))
    with django_assert_num_queries(1):
        found = prepared.get(pk)
        for ours, theirs in [(found, expected), (found.best, expected.best), (found.owner, expected.owner)]:
            assert values_of(ours) == values_of(theirs)


def test_a_missing_relative_needs_no_second_query(pk, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert not hasattr(PreparedObjects(WITH_RELATIVES.filter(pk=ARGUMENT)).get(pk), "best")


def test_an_argument_is_a_value_and_never_sql(pk):
    prepared = PreparedObjects(Process.objects.filter(pk=ARGUMENT))
    assert prepared.first("' OR ''='") is None
    with pytest.raises(Process.DoesNotExist):
        prepared.get("%")


def test_an_update_takes_its_arguments_by_position_and_counts_its_rows(pk):
    rename = Prepared.update(Job.objects.filter(pk=ARGUMENT), error=SECOND_ARGUMENT, cpu_seconds=F("cpu_seconds") + 2)
    assert [rename.run(pk, "First"), rename.run("another", "Second"), rename.run(pk, "Third")] == [1, 0, 1]
    assert list(Job.objects.exclude(error="").values_list("pk", "error", "cpu_seconds")) == [(pk, "Third", 4)]
