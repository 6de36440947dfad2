from django.db import models, transaction


class Visitor(models.Model):
    created_at = models.DateTimeField(auto_now_add=True)
    served_at = models.DateTimeField(null=True)  # when a worker last gave them a turn

    def __str__(self) -> str:
        return f"Visitor {self.pk}"

    @transaction.atomic
    def absorb(self, other: "Visitor") -> None:
        """Take over all that is the other's, keys included, so that both recovery links go on working."""
        for relation in self._meta.related_objects:
            owner = relation.field.name
            relation.field.model._base_manager.filter(**{owner: other}).update(**{owner: self})
        other.delete()


class Key(models.Model):
    """Only a digest is stored, so a copy of the database lets nobody in."""

    digest = models.CharField(primary_key=True, max_length=64)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="keys")

    def __str__(self) -> str:
        return f"A key of visitor {self.visitor_id}"
