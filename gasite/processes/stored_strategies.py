"""The rows that hold strategies."""

from django.db import models, transaction

import evolution
from evolution.best import Contender
from evolution.files import MAX_NAME_LENGTH
from gasite import ids
from gasite.visitors.models import Visitor
from gasite.work import quotas


class Strategy(quotas.Counted):
    """A strategy that is a process's best, that a visitor has named or, with neither, that staff have featured."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    process = models.OneToOneField("Process", models.CASCADE, null=True, blank=True, related_name="best")
    owner = models.ForeignKey(Visitor, models.CASCADE, null=True, blank=True, related_name="strategies")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    problem = models.CharField(max_length=40)
    data = models.JSONField()  # as in a strategy file
    contender_json = models.JSONField(null=True, blank=True)  # for a process's best: where it came from, and its scores
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "strategies"

    def __str__(self) -> str:
        return self.name or f"Best of {self.process}"

    @property
    def strategy(self) -> evolution.Strategy:
        if self.__dict__.get("_parsed_data") is not self.data:
            self._strategy, self._parsed_data = evolution.Strategy.from_json(self.data), self.data
        return self._strategy

    @property
    def contender(self) -> Contender:
        return Contender.model_validate(self.contender_json)

    @classmethod
    def featured(cls) -> "models.QuerySet[Strategy]":
        return cls.objects.filter(owner=None, process=None)

    @transaction.atomic
    def feature(self) -> None:
        """Put a copy on the home page, so that its owner can't change what is shown there and isn't linked to."""
        name = str(self)[:MAX_NAME_LENGTH]
        self.featured().delete()
        Strategy.objects.create(name=name, problem=self.problem, data=self.data)
