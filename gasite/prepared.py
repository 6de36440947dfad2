"""Queries that are run so often that their SQL is written only once. Writing it is most of what a small query costs.

It uses parts of Django's compiler that aren't public. tests/gasite/test_prepared.py fails if they shift.
"""

from typing import Any, Generic, NamedTuple, Self, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]
from django.db.models.sql import UpdateQuery

M = TypeVar("M", bound=Model)


class _Blank(NamedTuple):
    position: int


# Each stands in a query for a value that it is later run with.
ARGUMENT, SECOND_ARGUMENT, THIRD_ARGUMENT = (RawSQL("%s", [_Blank(position)]) for position in range(3))


class Prepared:
    def __init__(self, sql: str, parameters: tuple[Any, ...]) -> None:
        self.sql, self.parameters = sql, parameters

    @classmethod
    def of(cls, rows: QuerySet[Any, Any]) -> Self:
        return cls(*rows.query.sql_with_params())

    @classmethod
    def total(cls, parts: list[QuerySet[Any, Any]]) -> Self:
        """The sum over all the rows of these queries, whose one column is called `amount`."""
        rows = cls.of(parts[0].order_by().union(*(part.order_by() for part in parts[1:]), all=True))
        return cls(f"SELECT COALESCE(SUM(amount), 0) FROM ({rows.sql}) AS amounts", rows.parameters)

    @classmethod
    def update(cls, rows: QuerySet[Any, Any], **values: Any) -> Self:
        """Of fields in the rows' own table."""
        query: Any = rows.query.chain(UpdateQuery)
        query.add_update_values(values)
        return cls(*query.sql_with_params())

    def rows(self, *arguments: Any) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, self._filled(arguments))
            return cursor.fetchall()

    def number(self, *arguments: Any) -> int:
        return int(self.rows(*arguments)[0][0])

    def run(self, *arguments: Any) -> int:
        """For an update: how many rows it changed."""
        with connection.cursor() as cursor:
            cursor.execute(self.sql, self._filled(arguments))
            return cursor.rowcount

    def _filled(self, arguments: tuple[Any, ...]) -> list[Any]:
        return [arguments[each.position] if isinstance(each, _Blank) else each for each in self.parameters]


class PreparedObjects(Generic[M]):
    """One that gives instances of its model, with any that it has in `select_related`."""

    def __init__(self, objects: QuerySet[M]) -> None:
        self.model = objects.model
        self.compiler: Any = objects.query.get_compiler(DEFAULT_DB_ALIAS)
        self.query = Prepared(*self.compiler.as_sql())
        columns = [column for column, _, _ in self.compiler.select]
        self.converters = self.compiler.get_converters(columns)
        self.names = [columns[at].target.attname for at in self.compiler.klass_info["select_fields"]]
        self.related = get_related_populators(self.compiler.klass_info, self.compiler.select, DEFAULT_DB_ALIAS)

    def all(self, *arguments: Any) -> list[M]:
        return list(map(self._instance, self.compiler.apply_converters(self.query.rows(*arguments), self.converters)))

    def first(self, *arguments: Any) -> M | None:
        return next(iter(self.all(*arguments)), None)

    def get(self, *arguments: Any) -> M:
        if (found := self.first(*arguments)) is None:
            raise self.model.DoesNotExist(f"No such {self.model._meta.verbose_name}.")  # type: ignore[attr-defined]
        return found

    def _instance(self, row: list[Any]) -> M:
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[: len(self.names)])
        for related in self.related:
            related.populate(row, instance)
        return instance
